versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: Abs/shape
    backend: openvino
    when: '"X" in constants and X.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar. Abs of a constant of shape [0] has the shape []. It needs the
      empty `raw_data` that `numpy_helper` writes.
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
  - id: Sign/shape
    backend: openvino
    when: '"input" in constants and input.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: *proof1
  - id: Div/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: &proof2 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int32 X) => (int32 Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(140197741, "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, 140197741)
  - id: Mod/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: *proof2
  - id: Add/values
    backend: openvino
    when: T in ("int8", "uint8", "int32")
    reason: >-
      Integer arithmetic saturates: in int8, 119 + 74 gives 127. ONNX does not say what overflow gives; the suite asks
      for wrapping.
    kind: ours
    proof: &proof3 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int8 A, int8 B) => (int8 C) {C = Add(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(119, "int8")
      B = np.array(74, "int8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      C = compiled([A, B])[0]
      np.testing.assert_array_equal(C, -63)
  - id: Sub/values
    backend: openvino
    when: T in ("int8", "uint8", "int32")
    reason: >-
      Integer arithmetic saturates.
    proof: *proof3
  - id: Mul/values
    backend: openvino
    when: T in ("int8", "uint8", "int32")
    reason: >-
      Integer arithmetic saturates.
    proof: *proof3
  - id: Abs/values
    backend: openvino
    when: T in ("int8", "int32") and any(X == lowest(T))
    reason: >-
      Integer arithmetic saturates.
    proof: *proof3
  - id: Neg/values
    backend: openvino
    when: T in ("int8", "int32") and any(X == lowest(T))
    reason: >-
      Integer arithmetic saturates.
    proof: *proof3
  - id: Clip/values
    backend: openvino
    when: not all(isfinite(input))
    reason: >-
      Clip gives a bound for NaN, and the largest finite number where a bound is omitted.
    kind: ours
    symptoms: [lost nan, lost infinity]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Clip(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert np.isnan(output), output
  - id: Div/values
    backend: openvino
    when: T in FLOATS
    reason: >-
      A quotient is not always correctly rounded: 205 / 55 is one ULP off.
    kind: accuracy
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float A, float[2] B) => (float[?] C) {C = Div(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(205, "float32")
      B = np.array([54, 55], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      C = compiled([A, B])[0]
      np.testing.assert_array_equal(C, [3.7962964, 3.7272727])
  - id: Erf/values
    backend: openvino
    when: T in FLOATS
    reason: >-
      Erf has an absolute error of 2e-7, and so gives 0 for 1e-21.
    kind: accuracy
    error: {absolute: 3.0e-07}
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Erf(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(9.466519e-22, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert abs(float(output) - 1.0681822457402968e-21) <= 1.62e-27, output
  - id: Exp/values
    backend: openvino
    when: any(isnan(input)) or any(input > 88)
    reason: >-
      Exp gives inf for NaN.
    symptoms: [lost nan, infinity]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Exp(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert np.isnan(output), output
  - id: Max/values
    backend: openvino
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Max gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float data_0, float data_0_2) => (float high) {high = Max(data_0, data_0_2)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(np.nan, "float32")
      data_0_2 = np.array(4, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      high = compiled([data_0, data_0_2])[0]
      np.testing.assert_array_equal(high, np.nan)
  - id: Min/values
    backend: openvino
    when: any(any(isnan(v)) for v in data_0)
    reason: >-
      Min gives the other operand for NaN.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float data_0, float data_0_2) => (float low) {low = Min(data_0, data_0_2)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data_0 = np.array(np.nan, "float32")
      data_0_2 = np.array(4, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      low = compiled([data_0, data_0_2])[0]
      np.testing.assert_array_equal(low, np.nan)
  - id: Mod/values
    backend: openvino
    when: T in FLOATS
    reason: >-
      A float remainder is not exact, as C's fmod is.
    kind: accuracy
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float A, float B) => (float C) {C = Mod<fmod=1>(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(2, "float32")
      B = np.array(-0.13717549, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      C = compiled([A, B])[0]
      np.testing.assert_array_equal(C, 0.0795432)
  - id: Mod/values
    backend: openvino
    when: any(isinf(B))
    reason: >-
      With fmod=1, 4 modulo inf gives NaN; the answer is 4.
    symptoms: [nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float A, float B) => (float C) {C = Mod<fmod=1>(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array(4, "float32")
      B = np.array(np.inf, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      C = compiled([A, B])[0]
      np.testing.assert_array_equal(C, 4)
  - id: Div/values
    backend: openvino
    when: T in ("int8", "uint8")
    reason: >-
      Div of 8-bit integers rounds to the nearest. 38 / 15 gives 3; ONNX truncates.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int8[1,1] A, int8[1,1,1,1,1,1,1] B) => (int8[?,?,?,?,?,?,?] C) {C = Div(A, B)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      A = np.array([[38]], "int8")
      B = np.array([15], "int8").reshape(1, 1, 1, 1, 1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      C = compiled([A, B])[0]
      np.testing.assert_array_equal(C.ravel(), [2])
