versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: CumProd/crash
    backend: opencv
    when: x.size == 0
    reason: >-
      CumProd along an empty axis kills the process.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int64[1,3,1,3,0,7] x) => (int64[?,?,?,?,?,?] y) <int64 axis = {-2}> {y = CumProd(x, axis)}'
      model = onnx.parser.parse_model('<ir_version: 13, opset_import: ["": 26]>' + graph).SerializeToString()
      x = np.zeros([1, 3, 1, 3, 0, 7], "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      y = net.forward(["y"])[0]
  - id: ReduceL1/values
    backend: opencv
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, composite reductions return their input. ONNX keeps their other steps, so ReduceL1 of
      -2.4 is 2.4.
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float data) => (float reduced) {reduced = ReduceL1<noop_with_empty_axes=1>(data)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array(-2.4414587, "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data, wrap_channels=False), "data")
      reduced = net.forward(["reduced"])[0]
      np.testing.assert_array_equal(reduced, 2.4414587)
  - id: ReduceL2/values
    backend: opencv
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, it returns its input, as ReduceL1 does.
    proof: *proof1
  - id: ReduceLogSum/values
    backend: opencv
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, it returns its input, as ReduceL1 does.
    proof: *proof1
  - id: ReduceSumSquare/values
    backend: opencv
    when: noop_with_empty_axes == 1 and (axes is None or axes.size == 0)
    reason: >-
      With noop_with_empty_axes, it returns its input, as ReduceL1 does.
    proof: *proof1
  - id: ReduceLogSumExp/values
    backend: opencv
    when: not all(isfinite(data))
    reason: >-
      ReduceLogSumExp gives -inf for NaN.
    symptoms: [lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1] data) => (float[?,?] reduced) <int64[1] axes = {1}> {reduced = ReduceLogSumExp(data,
          axes)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([[np.nan]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data, wrap_channels=False), "data")
      reduced = net.forward(["reduced"])[0]
      assert np.isnan(reduced[0, 0]), reduced
  - id: ReduceSum/values
    backend: opencv
    when: T == "int64"
    reason: >-
      ReduceSum adds int64 in float64, so one element beyond 2^53 is not its own sum.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int64[1] data) => (int64[?] reduced) <int64[1] axes = {0}> {reduced = ReduceSum(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1249478165396836563], "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data, wrap_channels=False), "data")
      reduced = net.forward(["reduced"])[0]
      np.testing.assert_array_equal(reduced, [1249478165396836563])
