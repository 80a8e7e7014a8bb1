versions: {tract: ["0.23"]}
device: cpu
known:
  - id: CastLike/dtype
    backend: tract
    when: target_type.size == 0 and T != target_type.dtype
    reason: >-
      CastLike to an empty constant of an unsigned type gives a signed one.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float x) => (uint32 output) <uint32[0] target_type = {}> {output = CastLike(x, target_type)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(1, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([x])[0].to_numpy()
      assert output.dtype == "uint32", output.dtype
  - id: ConstantOfShape/dtype
    backend: tract
    when: value is None
    reason: >-
      With no `value`, ConstantOfShape gives float64; ONNX's default is float32.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g () => (float output) <int64[0] x = {}> {output = ConstantOfShape(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([])[0].to_numpy()
      assert output.dtype == "float32", output.dtype
  - id: Pad/crash
    backend: tract
    when: any(pads < 0)
    reason: >-
      Negative pads, which crop, abort the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[3] x) => (float[?] y) <int64[2] pads = {-1, 0}> {y = Pad(x, pads)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones(3, "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x])[0].to_numpy()
  - id: Pad/values
    backend: tract
    when: mode != "constant" and constant_value is not None
    reason: >-
      Given a `constant_value`, Pad uses it in the mode `edge` too.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1] data) => (float[?] output) <int64[2] pads = {1, 1}, float constant_value = {69.0}>
          {output = Pad<mode="edge">(data, pads, constant_value)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      np.testing.assert_array_equal(output, [1, 1, 1])
  - id: Range/crash
    backend: tract
    when: abs(delta.value) < 1
    reason: >-
      A Range whose step is smaller than 1 aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g () => (float[?] output) <float start = {24.5}, float limit = {24.3125}, float delta = {-0.375}>
          {output = Range(start, limit, delta)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([])[0].to_numpy()
  - id: Slice/shape
    backend: tract
    when: steps is not None and any(steps < 0)
    reason: >-
      With a negative step, a start before the axis is not clamped to 0, so the slice is empty.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1] data) => (float[?] output) <int32[1] starts = {-9}, int32[1] ends = {-9}, int32[1]
          steps = {-1}> {output = Slice(data, starts, ends, , steps)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([data])[0].to_numpy()
      assert output.shape == (1,), output.shape
  - id: Squeeze/crash
    backend: tract
    when: axes is not None and axes.size > 1
    reason: >-
      Squeeze with negative axes in falling order aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[2,1,2,2,2,2,2,1] data) => (float[?,?,?,?,?,?] squeezed) <int64[2] axes = {-1, -7}>
          {squeezed = Squeeze(data, axes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251, 1, 2, 3, 4, 5, 6,
          7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34,
          35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49], "float32").reshape(2, 1, 2, 2, 2, 2, 2, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      squeezed = loaded.into_model().into_runnable().run([data])[0].to_numpy()
