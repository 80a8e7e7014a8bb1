versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: Celu/values
    backend: openvino
    when: any(isnan(X))
    reason: >-
      Celu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = Celu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert np.isnan(Y), Y
  - id: HardSigmoid/values
    backend: openvino
    when: alpha == 0 or beta == 0
    reason: >-
      A float attribute that is 0 is read as its default. HardSigmoid of 1 with beta=0 gives 0.7; the answer is 0.2.
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = HardSigmoid<beta=0.0>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y) - 0.20000000298023224) <= 4.77e-08, Y
  - id: Selu/values
    backend: openvino
    when: alpha == 0 or gamma == 0
    reason: >-
      As in HardSigmoid, an `alpha` or `gamma` of 0 is read as its default.
    proof: *proof1
  - id: HardSigmoid/values
    backend: openvino
    when: any(isnan(X))
    reason: >-
      HardSigmoid gives 1 for NaN.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = HardSigmoid(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert np.isnan(Y), Y
  - id: LeakyRelu/shape
    backend: openvino
    when: '"X" in constants and X.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: |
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
  - id: Relu/values
    backend: openvino
    when: T == "int32" and any(magnitude(X) > 2 ** 24)
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded. Relu of 140197741 gives 140197744.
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
  - id: PRelu/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: *proof2
  - id: PRelu/values
    backend: openvino
    when: not all(isfinite(slope))
    reason: >-
      An infinite or NaN slope spoils elements that are not negative. PRelu of 0 with the slope -inf gives NaN; the
      answer is 0.
    symptoms: [nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X, float slope) => (float Y) {Y = PRelu(X, slope)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(0, "float32")
      slope = np.array(-np.inf, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X, slope])[0]
      np.testing.assert_array_equal(Y, 0)
  - id: Relu/values
    backend: openvino
    when: any(isnan(X))
    reason: >-
      Relu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, np.nan)
  - id: Shrink/values
    backend: openvino
    when: not all(isfinite(input))
    reason: >-
      Shrink gives NaN for an infinity, which it should keep.
    symptoms: [nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Shrink(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(-np.inf, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      np.testing.assert_array_equal(output, -np.inf)
  - id: Softplus/values
    backend: openvino
    when: any(X < 0)
    reason: >-
      Softplus has an absolute error of 1e-6 near -9, where the result is 2e-4.
    kind: accuracy
    error: {absolute: 2.0e-06}
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = Softplus(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-8.670868, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y) - 0.0001714954763137476) <= 4.77e-07, Y
  - id: ThresholdedRelu/values
    backend: openvino
    when: any(X == -inf) or any(isnan(X))
    reason: >-
      ThresholdedRelu gives NaN for -inf; the answer is 0.
    symptoms: [nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float X) => (float Y) {Y = ThresholdedRelu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(-np.inf, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, 0)
