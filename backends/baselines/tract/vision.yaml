versions: {tract: ["0.23"]}
device: cpu
known:
  - id: GridSample/values
    backend: tract
    when: mode == "cubic" and padding_mode != "zeros"
    reason: >-
      Cubic GridSample clamps the coordinate to the border, and not each of its taps. ONNX's text is silent; its
      reference and tests clamp the taps.
    kind: ours
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,2,1] X, float[1,1,1,2] grid) => (float[?,?,?,?] Y) {Y = GridSample<mode="cubic",
          padding_mode="border">(X, grid)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2], "float32").reshape(1, 1, 2, 1)
      grid = np.array([3, -0.8125], "float32").reshape(1, 1, 1, 2)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, grid])[0].to_numpy()
      assert abs(float(Y[0, 0, 0, 0]) - 0.88922119140625) <= 1.5e-05, Y
  - id: GridSample/crash
    backend: tract
    when: mode == "cubic" and X.ndim != 4
    reason: >-
      Cubic GridSample of anything but an image aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1,2,2,2] x, float[1,1,1,1,3] grid) => (float[?,?,?,?,?] y) {y =
          GridSample<mode="cubic">(x, grid)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([1, 1, 2, 2, 2], "float32")
      grid = np.zeros([1, 1, 1, 1, 3], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x, grid])[0].to_numpy()
  - id: Resize/values
    backend: tract
    when: T not in ("float32", "float16")
    reason: >-
      Resize computes in float32, so even a copy rounds a large integer.
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (uint32[1] X) => (uint32[?] Y) <float[0] roi = {}, int64[1] sizes = {1}> {Y = Resize(X, roi, ,
          sizes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([567899713], "uint32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X])[0].to_numpy()
      np.testing.assert_array_equal(Y, [567899713])
  - id: GridSample/crash
    backend: tract
    when: padding_mode == "reflection" and not all(abs(grid) < 1e15)
    reason: >-
      GridSample aborts the process where a huge or infinite coordinate is reflected.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (int8[1,1,15] X, float[1,3,1] grid) => (int8[?,?,?] Y) {Y = GridSample<mode="nearest",
          padding_mode="reflection">(X, grid)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([127, 64, -128, 1, -1, 0, 0, 126, 126, 126, 0, 1, 126, 127, -1], "int8").reshape(1, 1, 15)
      grid = np.array([1.7014117e+38, 0.7853982, 0], "float32").reshape(1, 3, 1)
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      Y = loaded.into_model().into_runnable().run([X, grid])[0].to_numpy()
