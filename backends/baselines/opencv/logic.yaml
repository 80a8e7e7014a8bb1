versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: BitShift/values
    backend: opencv
    when: X.ndim == 0 and Y.ndim == 0
    reason: >-
      BitShift of two scalars leaves its output unwritten.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (uint8 X, uint8 Y) => (uint8 Z) {Z = BitShift<direction="LEFT">(X, Y)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(1, "uint8")
      Y = np.array(7, "uint8")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(Y, wrap_channels=False), "Y")
      Z = net.forward(["Z"])[0]
      np.testing.assert_array_equal(Z, 128)
  - id: IsNaN/values
    backend: opencv
    when: X.ndim == 0
    reason: >-
      IsNaN of a scalar leaves its output unwritten.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float x) => (bool y) {y = IsNaN(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      got = []
      for x in (1, np.nan):
          net.setInput(cv2.Mat(np.array(x, "float32"), wrap_channels=False), "x")
          got.append(bool(net.forward(["y"])[0]))
      assert got == [False, True], got
