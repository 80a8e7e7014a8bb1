versions: {tract: ["0.23"]}
device: cpu
known:
  - id: GatherND/crash
    backend: tract
    when: any(indices < 0)
    reason: >-
      GatherND with a negative index aborts the process.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = 'g (float[2,2] data, int64[2,2] indices) => (float[?] output) {output = GatherND(data, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[1, 2], [3, 4]], "float32")
      indices = np.array([[1, 0], [0, -1]], "int64")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([data, indices])[0].to_numpy()
  - id: OneHot/crash
    backend: tract
    when: any(indices >= depth.values[0]) or any(indices < 0)
    reason: >-
      OneHot with an index that is out of range aborts the process. ONNX gives a row of off values.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (int64[1] x) => (float[?,?] y) <int64 depth = {2}, float[2] values = {0, 1}> {y = OneHot(x,
          depth, values)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([2])
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x])[0].to_numpy()
  - id: ScatterND/accepts-valid
    backend: tract
    when: any(indices < 0)
    reason: >-
      ScatterND raises on a negative index.
    raises: TractError
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[1,1] data, int64[1,1] indices, float[1,1] updates) => (float[?,?] output) {output =
          ScatterND(data, indices, updates)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[1]], "float32")
      indices = np.array([[-1]], "int64")
      updates = np.array([[8]], "float32")
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      output = loaded.into_model().into_runnable().run([data, indices, updates])[0].to_numpy()
  - id: ScatterND/crash
    backend: tract
    when: indices.ndim == 1 or any(indices < 0)
    reason: >-
      ScatterND aborts the process if a vector of indices holds a negative one.
    raises: SIGABRT
    proof: |
      import tempfile, numpy as np, onnx.parser, tract
      graph = '''g (float[2,2,2] x, int64[2] index, float[2] row) => (float[?,?,?] y) {y =
          ScatterND<reduction="max">(x, index, row)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([2, 2, 2], "float32")
      index = np.array([-1, 1])
      row = x[0, 0]
      with tempfile.NamedTemporaryFile(buffering=0) as file:
          file.write(model)
          loaded = tract.onnx().load(file.name)
      loaded.set_output_fact(0, None)
      y = loaded.into_model().into_runnable().run([x, index, row])[0].to_numpy()
