versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: GatherND/values
    backend: opencv
    when: any(indices < 0)
    reason: >-
      GatherND does not count a negative index from the end, and reads outside its input.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1] data, int64[1,1] indices) => (float[?] output) {output = GatherND(data, indices)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([4], "float32")
      indices = np.array([[-1]], "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data, wrap_channels=False), "data")
      net.setInput(cv2.Mat(indices, wrap_channels=False), "indices")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [4])
  - id: OneHot/values
    backend: opencv
    when: indices.dtype == "float32"
    reason: >-
      OneHot rounds a float index, where ONNX casts it to int64: 1.9 selects class 2.
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1] indices, float[2] values) => (float[?,?] output) <float depth = {3.0}> {output =
          OneHot(indices, depth, values)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      indices = np.array([1.9], "float32")
      values = np.array([5, 7], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(indices, wrap_channels=False), "indices")
      net.setInput(cv2.Mat(values, wrap_channels=False), "values")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [[5, 7, 5]])
  - id: OneHot/shape
    backend: opencv
    when: depth.dtype in FLOATS
    reason: >-
      OneHot rounds a float `depth` too: 1.75 gives two classes.
    proof: *proof1
  - id: OneHot/values
    backend: opencv
    when: values.dtype == "int64"
    reason: >-
      OneHot passes int64 `values` through float64, which changes those beyond 2^53.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (int32[1] indices, int64[2] values) => (int64[?,?] output) <float depth = {1.0}> {output =
          OneHot(indices, depth, values)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      indices = np.array([2], "int32")
      values = np.array([5143833100755364903, 2], "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(indices, wrap_channels=False), "indices")
      net.setInput(cv2.Mat(values, wrap_channels=False), "values")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [[5143833100755364903]])
  - id: OneHot/values
    backend: opencv
    when: values.dtype == "int8" and any(values < 0)
    reason: >-
      As in Pad, a negative int8 among the `values` becomes 127.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (int8[1,1,1,1] data, int8 constant_value) => (int8[?,?,?,?] output) <int64[8] pads = {0, 0, 1,
          1, 0, 0, 1, 1}> {output = Pad(data, pads, constant_value)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1], "int8").reshape(1, 1, 1, 1)
      constant_value = np.array(-13, "int8")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(data, wrap_channels=False), "data")
      net.setInput(cv2.Mat(constant_value, wrap_channels=False), "constant_value")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output.ravel(), [-13, -13, -13, -13, 1, -13, -13, -13, -13])
