versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: LSTM/values
    backend: openvino
    when: P is not None
    reason: >-
      LSTM disregards the peephole weights `P`.
    kind: wrong
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1] X, float[1,4,1] W, float[1,4,1] R, float[1,1,1] initial_c, float[1,3] P) =>
          (float[?,?,?,?] Y, float[?,?,?] Y_h, float[?,?,?] Y_c) {Y, Y_h, Y_c = LSTM<hidden_size=1>(X, W, R,
          , , , initial_c, P)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1)
      W = np.array([3, 4, 5, 6], "float32").reshape(1, 4, 1)
      R = np.array([1, 2, 3, 4], "float32").reshape(1, 4, 1)
      initial_c = np.array([3], "float32").reshape(1, 1, 1)
      P = np.array([[1, 2, 3]], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X, W, R, initial_c, P])[0]
      assert abs(float(Y[0, 0, 0, 0]) - 0.9993197853320096) <= 1.11e-06, Y
  - id: RNN/values
    backend: openvino
    when: direction == "bidirectional" and activations is not None
    reason: >-
      A bidirectional RNN uses the forward activation in both directions.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,1] X, float[2,1,1] W, float[2,1,1] R) => (float[?,?,?,?] Y, float[?,?,?] Y_h) {Y, Y_h
          = RNN<activation_alpha=[0.7], activations=["Relu", "LeakyRelu"], direction="bidirectional",
          hidden_size=1>(X, W, R)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1)
      W = np.array([1, -0.46046045], "float32").reshape(2, 1, 1)
      R = np.array([0.49974987, -0.23011506], "float32").reshape(2, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X, W, R])[0]
      assert abs(float(Y[0, 1, 0, 0]) + 0.32232231246876175) <= 4.1e-07, Y
