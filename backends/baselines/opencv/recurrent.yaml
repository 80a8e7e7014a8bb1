versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: LSTM/values
    backend: opencv
    when: sequence_lens is not None
    reason: >-
      LSTM runs on past `sequence_lens`, so Y_h is the state after padding.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[2,1,1] x, float[1,4,1] w, float[1,4,1] r) => (float[?,?,?,?] y, float[?,?,?] last)
          <int32[1] lengths = {1}> {y, last = LSTM<hidden_size=1>(x, w, r, , lengths)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([2, 1, 1], "float32")
      w = np.ones([1, 4, 1], "float32")
      r = w
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(w, wrap_channels=False), "w")
      net.setInput(cv2.Mat(r, wrap_channels=False), "r")
      last = net.forward(["y", "last"])[1]
      gate = 1 / (1 + np.exp(-1))
      np.testing.assert_allclose(last.item(), gate * np.tanh(gate * np.tanh(1)), rtol=1e-3)
  - id: RNN/values
    backend: opencv
    when: initial_h is not None
    reason: >-
      A second run of the same net, on the same inputs, gives another Y_h: it does not start from `initial_h`.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[2,1,1] x, float[1,1,1] w, float[1,1,1] r, float[1,2] b, float[1,1,1] first) =>
          (float[?,?,?] last) {"", last = RNN<hidden_size=1>(x, w, r, b, , first)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.zeros([2, 1, 1], "float32")
      w = np.ones([1, 1, 1], "float32")
      r = w
      b = np.zeros([1, 2], "float32")
      first = 2 * w
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(w, wrap_channels=False), "w")
      net.setInput(cv2.Mat(r, wrap_channels=False), "r")
      net.setInput(cv2.Mat(b, wrap_channels=False), "b")
      net.setInput(cv2.Mat(first, wrap_channels=False), "first")
      last = net.forward(["last"])[0]
      for name, array in zip(["x", "w", "r", "b", "first"], [x, w, r, b, first]):
          net.setInput(cv2.Mat(array, wrap_channels=False), name)
      np.testing.assert_allclose(net.forward(["last"])[0], last, atol=1e-3)
