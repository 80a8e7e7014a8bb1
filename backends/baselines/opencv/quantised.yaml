versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: QLinearConv/values
    backend: opencv
    when: B is not None
    reason: >-
      QLinearConv misreads the scale of its bias. A bias that adds 19 steps gives the largest int8.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (int8[1,1,1,1] x, float x_scale, int8 x_zero_point, int8[1,1,1,1] w, float w_scale, int8
          w_zero_point, float y_scale, int8 y_zero_point, int32[1] B) => (int8[?,?,?,?] y) {y =
          QLinearConv(x, x_scale, x_zero_point, w, w_scale, w_zero_point, y_scale, y_zero_point, B)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1], "int8").reshape(1, 1, 1, 1)
      x_scale = np.array(0.0371, "float32")
      x_zero_point = np.array(1, "int8")
      w = np.array([3], "int8").reshape(1, 1, 1, 1)
      w_scale = np.array(0.03125, "float32")
      w_zero_point = np.array(0, "int8")
      y_scale = np.array(1, "float32")
      y_zero_point = np.array(3, "int8")
      B = np.array([16384], "int32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(x_scale, wrap_channels=False), "x_scale")
      net.setInput(cv2.Mat(x_zero_point, wrap_channels=False), "x_zero_point")
      net.setInput(cv2.Mat(w, wrap_channels=False), "w")
      net.setInput(cv2.Mat(w_scale, wrap_channels=False), "w_scale")
      net.setInput(cv2.Mat(w_zero_point, wrap_channels=False), "w_zero_point")
      net.setInput(cv2.Mat(y_scale, wrap_channels=False), "y_scale")
      net.setInput(cv2.Mat(y_zero_point, wrap_channels=False), "y_zero_point")
      net.setInput(cv2.Mat(B, wrap_channels=False), "B")
      y = net.forward(["y"])[0]
      np.testing.assert_array_equal(y.ravel(), [22])
