versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: Celu/values
    backend: opencv
    when: any(isnan(X))
    reason: >-
      Celu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float X) => (float Y) {Y = Celu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      assert np.isnan(Y), Y
  - id: Relu/values
    backend: opencv
    when: any(isnan(X))
    reason: >-
      Relu gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float X) => (float Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(np.nan, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      np.testing.assert_array_equal(Y, np.nan)
  - id: Sigmoid/values
    backend: opencv
    when: any(isnan(X))
    reason: >-
      In a tensor of eight elements or more, Sigmoid gives 0 for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[8] X) => (float[?] Y) {Y = Sigmoid(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2, 3, 4, np.nan, 6, 7, 8], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      assert np.isnan(Y[4]), Y
  - id: Softplus/values
    backend: opencv
    when: any(X > 88)
    reason: >-
      Softplus overflows: it gives inf for 1000.
    kind: accuracy
    symptoms: [infinity]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float X) => (float Y) {Y = Softplus(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1000, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      assert abs(float(Y) - 1000.0) <= 0.000477, Y
