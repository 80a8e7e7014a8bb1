versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: MatMulInteger/values
    backend: openvino
    when: A.shape[-1] > 256
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    error: {relative: 1.0e-06}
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
  - id: DynamicQuantizeLinear/values
    backend: openvino
    when: all(x == 0)
    reason: >-
      For zeros alone, the scale is 0. ONNX's formula then divides by it; the suite asks for a scale of 1.
    kind: ours
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float x) => (uint8 y, float y_scale, uint8 y_zero_point) {y, y_scale, y_zero_point =
          DynamicQuantizeLinear(x)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(0, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y_scale = compiled([x])[1]
      np.testing.assert_array_equal(y_scale, 1)
  - id: MatMulInteger/shape
    backend: openvino
    when: A.ndim == 1 or B.ndim == 1
    reason: >-
      MatMulInteger of two vectors has the shape [1]; it must be a scalar, as in NumPy.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int8[1] A, int8[1] B) => (int32 Y) {Y = MatMulInteger(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array([127], "int8")
      B = np.array([127], "int8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([A, B])[0]
      assert Y.shape == (), Y.shape
  - id: QLinearMatMul/values
    backend: openvino
    when: true
    reason: >-
      As in QuantizeLinear, a tie is rounded after the zero point is added.
    error: {absolute: 1}
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float x, float y_scale, int8 y_zero_point) => (int8 y) {y = QuantizeLinear(x, y_scale,
          y_zero_point)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(2, "float32")
      y_scale = np.array(4, "float32")
      y_zero_point = np.array(1, "int8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x, y_scale, y_zero_point])[0]
      np.testing.assert_array_equal(y, 1)
  - id: DynamicQuantizeLinear/values
    backend: openvino
    when: true
    reason: >-
      As in QuantizeLinear, a tie is rounded after the zero point is added.
    error: {absolute: 1}
    proof: *proof1
