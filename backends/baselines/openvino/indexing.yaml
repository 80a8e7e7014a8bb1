versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: Gather/crash
    backend: openvino
    when: data.size == 0
    reason: >-
      Compiling a Gather of no indices from an empty axis divides by zero, and kills the process.
    raises: SIGFPE
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (int8[1,16,0] data, int32[0] indices) => (int8[?,?,?] output) {output = Gather<axis=-1>(data,
          indices)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.zeros([1, 16, 0], "int8")
      indices = np.zeros([0], "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([data, indices])[0]
  - id: NonZero/shape
    backend: openvino
    when: X.ndim == 0
    reason: >-
      NonZero of a scalar has the shape [1, N]. ONNX says that it is [0, N].
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (int64[?,?] Y) {Y = NonZero(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert Y.shape == (0, 1), Y.shape
  - id: TopK/values
    backend: openvino
    when: X.shape[axis] > 16
    reason: >-
      Among equal elements of a long axis, TopK does not put the lower index first, as ONNX demands.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[252] x) => (float[?] values, int64[?] indices) <int64[1] k = {252}> {values, indices =
          TopK(x, k)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.arange(252, dtype="float32") % 7
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      indices = compiled([x])[1]
      np.testing.assert_array_equal(indices, np.argsort(-x, kind="stable"))
  - id: Unique/values
    also: [shape]
    backend: openvino
    when: sorted == 0
    reason: >-
      With sorted=0, Unique gives wrong elements and indices, and may keep duplicates.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[100] x) => (float[?] y) {y = Unique<sorted=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.arange(100, dtype="float32") % 50
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      np.testing.assert_array_equal(y, x[:50])
  - id: Unique/accepts-valid
    backend: openvino
    when: X.size == 0 and axis is not None
    reason: >-
      Unique along an axis of an empty tensor raises when it runs.
    raises: RuntimeError
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1,0,1,1,1] X) => (float[?,?,?,?,?,?,?] Y, int64[?] counts) {Y, , , counts =
          Unique<axis=-3, sorted=0>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.zeros([1, 1, 1, 0, 1, 1, 1], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
  - id: Compress/crash
    backend: openvino
    when: input.size == 0 or not any(condition)
    reason: >-
      As with Gather, compiling a Compress that selects nothing kills the process.
    raises: SIGFPE
    proof: *proof1
