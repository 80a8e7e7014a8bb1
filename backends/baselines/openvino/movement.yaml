versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: Identity/shape
    backend: openvino
    when: '"input" in constants and input.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g () => (float[?] y) <float[0] x = {}> {y = Abs(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      model.graph.initializer[0].raw_data = b""
      model = model.SerializeToString()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([])[0]
      assert y.shape == (0,), y.shape
  - id: Size/values
    backend: openvino
    when: '"data" in constants and data.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar. Its size is then 1.
    proof: *proof1
  - id: Expand/shape
    backend: openvino
    when: '"shape" in constants and shape.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar. So an empty `shape` makes a scalar a vector.
    proof: *proof1
  - id: Unsqueeze/shape
    backend: openvino
    when: '"axes" in constants and axes.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar. So empty `axes` add an axis.
    proof: *proof1
  - id: Squeeze/unsqueeze-undoes-it
    backend: openvino
    when: axes is None or "axes" in constants
    reason: >-
      An initialiser with no elements becomes a scalar. So Unsqueeze with empty `axes` adds an axis.
    symptoms: [shape]
    proof: *proof1
  - id: ReverseSequence/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int32 X) => (int32 Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(140197741, "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, 140197741)
  - id: Cast/values
    backend: openvino
    when: to == 9
    reason: >-
      Cast to bool gives False for the least int32, and for NaN. ONNX gives False only for zero.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int32 x) => (bool output) {output = Cast<to=9>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(-2147483648, "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      np.testing.assert_array_equal(output, True)
  - id: Constant/values
    backend: openvino
    when: value_float is not None or value_floats is not None
    reason: >-
      A subnormal `value_float` becomes 0.
    kind: flushing
    symptoms: [zero]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g () => (float output) {output = Constant<value_float=1e-45>()}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([])[0]
      np.testing.assert_array_equal(output, 1e-45)
  - id: Pad/values
    backend: openvino
    when: constant_value is not None and "constant_value" not in constants
    reason: >-
      Pad disregards a `constant_value` that is not an initialiser, and pads with 0.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1,1] data, float constant_value) => (float[?,?,?,?] output) <int64[8] pads = {0, 0,
          1, 1, 0, 0, 1, 1}> {output = Pad(data, pads, constant_value)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1], "float32").reshape(1, 1, 1, 1)
      constant_value = np.array(2, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([data, constant_value])[0]
      np.testing.assert_array_equal(output.ravel(), [2, 2, 2, 2, 1, 2, 2, 2, 2])
