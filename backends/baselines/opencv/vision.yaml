versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: GridSample/values
    backend: opencv
    when: T not in FLOATS
    reason: >-
      GridSample rounds an integer result, where the suite asks for a cast.
    kind: ours
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (uint8[1,1,1,1] X, float[1,1,1,2] grid) => (uint8[?,?,?,?] Y) {Y = GridSample(X, grid)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([61], "uint8").reshape(1, 1, 1, 1)
      grid = np.array([-1.7231894, -0.4419087], "float32").reshape(1, 1, 1, 2)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(grid, wrap_channels=False), "grid")
      Y = net.forward(["Y"])[0]
      np.testing.assert_array_equal(Y.ravel(), [6])
  - id: NonMaxSuppression/shape
    backend: opencv
    when: any(scores <= 0)
    reason: >-
      With no `score_threshold`, NonMaxSuppression drops boxes whose scores are not positive.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,4] boxes, float[1,1,1] scores) => (int64[?,?] selected_indices) <int64
          max_output_boxes_per_class = {3}, float iou_threshold = {0.5}> {selected_indices =
          NonMaxSuppression(boxes, scores, max_output_boxes_per_class, iou_threshold)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      boxes = np.array([1, 2, 3, 4], "float32").reshape(1, 1, 4)
      scores = np.array([-6.5732255], "float32").reshape(1, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(boxes, wrap_channels=False), "boxes")
      net.setInput(cv2.Mat(scores, wrap_channels=False), "scores")
      selected_indices = net.forward(["selected_indices"])[0]
      assert selected_indices.shape == (1, 3), selected_indices.shape
  - id: Resize/values
    backend: opencv
    when: exclude_outside == 1 and antialias == 1
    reason: >-
      With `antialias`, cubic Resize disregards `exclude_outside`.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,2,1] X) => (float[?,?,?,?] Y) <float[8] roi = {3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0,
          10.0}, int64[4] sizes = {1, 1, 5, 1}> {Y = Resize<antialias=1, exclude_outside=1, mode="cubic">(X,
          roi, , sizes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 4], "float32").reshape(1, 1, 2, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      assert abs(float(Y[0, 0, 0, 0]) - 0.5412621359223301) <= 3.09e-05, Y
  - id: Resize/shape
    also: [values]
    backend: opencv
    when: sizes is not None and (X.ndim != 4 or axes is not None or list(sizes.values[:2]) != list(X.shape[:2]))
    reason: >-
      Resize leaves the first two axes as they are, whatever `sizes` asks.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1,1] x) => (float[?,?,?,?] y) <int64[4] sizes = {1, 6, 4, 1}> {y =
          Resize<mode="nearest">(x, , , sizes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([1, 1, 1, 1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      y = net.forward(["y"])[0]
      assert y.shape == (1, 6, 4, 1), y.shape
