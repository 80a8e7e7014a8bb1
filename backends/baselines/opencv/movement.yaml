versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: Cast/values
    backend: opencv
    when: input.dtype == "int64" and to == 1
    reason: >-
      Cast from int64 to float32 rounds twice, and may be one ULP off.
    kind: accuracy
    error: {relative: 1.2e-07}
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int64[2,4] x) => (float[?,?] output) {output = Cast<to=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[-72055465881632769, 2, 3, 4], [5, 6, 7, 8]], "int64")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [[-7.205547e+16, 2, 3, 4], [5, 6, 7, 8]])
  - id: Cast/values
    backend: opencv
    when: to in (2, 3, 6) and input.dtype not in FLOATS
    reason: >-
      Cast to a narrower integer saturates. ONNX discards the higher bits, so 257 as uint8 is 1.
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = 'g (int32[1] x) => (uint8[?] y) {y = Cast<to=2>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([257], "int32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      y = net.forward(["y"])[0]
      assert y.tolist() == [1], y
  - id: CastLike/values
    backend: opencv
    when: input.dtype not in FLOATS
    reason: >-
      As in Cast, a narrower integer saturates, and int64 is rounded twice.
    proof: *proof1
  - id: Constant/shape
    backend: opencv
    when: value_float is not None or value_int is not None
    reason: >-
      A Constant from `value_float` or `value_int` has the shape [1]; it must be a scalar.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g () => (float output) {output = Constant<value_float=1.5>()}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      output = net.forward(["output"])[0]
      assert output.shape == (), output.shape
  - id: Constant/dtype
    backend: opencv
    when: value_ints is not None or value_int is not None
    reason: >-
      A Constant from `value_ints` is int32; it must be int64.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g () => (int64[?] output) {output = Constant<value_ints=[7]>()}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      output = net.forward(["output"])[0]
      assert output.dtype == "int64", output.dtype
  - id: Pad/values
    backend: opencv
    when: T == "int8" and constant_value is not None
    reason: >-
      Pad of int8 with the constant -13 pads with 127.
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
  - id: Trilu/values
    backend: opencv
    when: input.ndim > 1 and input.shape[-2] > 1
    reason: >-
      Trilu leaves the rows below a tall matrix's diagonal as they are. The upper part of [[1], [2]] is [[1], [0]].
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[2,1] x) => (float[?,?] output) {output = Trilu(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[1], [2]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [[1], [0]])
  - id: Split/shape
    backend: opencv
    when: num_outputs is not None and axis == 0
    reason: >-
      Split with `num_outputs` and no `axis` does not split the first axis.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[2,1] x) => (float[?,?] y, float[?,?] z) {y, z = Split<num_outputs=2>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([2, 1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      y = net.forward(["y", "z"])[0]
      assert y.shape == (1, 1), y.shape
