versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: IsNaN/shape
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
  - id: BitShift/values
    backend: openvino
    when: direction == "LEFT"
    reason: >-
      A left shift saturates. In uint8, 129 << 1 gives 255; the answer is 2.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (uint8 X, uint8[1] Y) => (uint8[?] Z) {Z = BitShift<direction="LEFT">(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(129, "uint8")
      Y = np.array([1], "uint8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Z = compiled([X, Y])[0]
      np.testing.assert_array_equal(Z, [2])
  - id: BitShift/shape
    backend: openvino
    when: X.ndim == 0 and Y.ndim == 0
    reason: >-
      BitShift of two scalars has the shape [1].
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (uint8 X, uint8 Y) => (uint8 Z) {Z = BitShift<direction="LEFT">(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "uint8")
      Y = np.array(7, "uint8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Z = compiled([X, Y])[0]
      assert Z.shape == (), Z.shape
