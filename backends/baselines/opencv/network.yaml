versions: {opencv: ["5.1"]}
device: cpu
known:
  - id: Conv/values
    backend: opencv
    when: any(not all(isfinite(v)) for v in [X, W, B] if v is not None)
    reason: >-
      Conv gives the largest finite number where the result is infinite or NaN.
    symptoms: [lost infinity, lost nan]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1,1,1] X, float[1,1,1] W) => (float[?,?,?] Y) {Y = Conv(X, W)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1)
      W = np.array([np.inf], "float32").reshape(1, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(W, wrap_channels=False), "W")
      Y = net.forward(["Y"])[0]
      np.testing.assert_array_equal(Y.ravel(), [np.inf])
  - id: ConvTranspose/values
    backend: opencv
    when: output_shape is not None
    reason: >-
      Given `output_shape`, ConvTranspose crops at the wrong end: an odd total of padding must put the extra one at
      the start.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1,1] X, float[1,1,1,2] W) => (float[?,?,?,?] Y) {Y = ConvTranspose<strides=[2, 2],
          output_padding=[0, 1], output_shape=[2, 2]>(X, W)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1], "float32").reshape(1, 1, 1, 1)
      W = np.array([2, 3], "float32").reshape(1, 1, 1, 2)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(W, wrap_channels=False), "W")
      Y = net.forward(["Y"])[0]
      np.testing.assert_array_equal(Y.ravel(), [3, 0, 0, 0])
  - id: Einsum/crash
    backend: opencv
    when: '"Inputs" in constants'
    reason: >-
      Loading an Einsum whose only operand is an initialiser kills the process.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g () => (float[?] Output) <float[8,1,8] Inputs = {54.0, 55.0, 56.0, 57.0, 58.0, 59.0, 60.0, 61.0,
          62.0, 63.0, 64.0, 65.0, 66.0, 67.0, 68.0, 69.0, 70.0, 71.0, 72.0, 73.0, 74.0, 75.0, 76.0, 77.0,
          78.0, 79.0, 80.0, 81.0, 82.0, 83.0, 84.0, 85.0, 86.0, 87.0, 88.0, 89.0, 90.0, 91.0, 92.0, 93.0,
          94.0, 95.0, 96.0, 97.0, 98.0, 99.0, 100.0, 101.0, 102.0, 103.0, 104.0, 105.0, 106.0, 107.0, 108.0,
          109.0, 110.0, 111.0, 112.0, 113.0, 114.0, 115.0, 116.0, 117.0}> {Output =
          Einsum<equation="i...i">(Inputs)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      Output = net.forward(["Output"])[0]
  - id: Einsum/crash
    backend: opencv
    when: any("A" <= letter <= "Z" for letter in equation)
    reason: >-
      An upper-case label in Einsum's equation reads and writes outside a table. That gives errors by chance, and soon
      kills the process.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[3,1,12] a, float[3,2,12] b) => (float[?,?,?] y) {y = Einsum<equation="Zij,Zkj->Zik">(a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      for _ in range(200):
          try:
              net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
              net.setInput(cv2.Mat(np.ones([3, 1, 12], "float32"), wrap_channels=False), "a")
              net.setInput(cv2.Mat(np.ones([3, 2, 12], "float32"), wrap_channels=False), "b")
              net.forward(["y"])
          except cv2.error:
              pass
  - id: GroupNormalization/values
    backend: opencv
    when: true
    reason: >-
      GroupNormalization takes the variance as a difference of squares, which cancels where the mean is large.
    kind: accuracy
    symptoms: [value]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,2] X, float[1] scale, float[1] bias) => (float[?,?,?] Y) {Y =
          GroupNormalization<num_groups=1>(X, scale, bias)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([994.0846, 1001.0661], "float32").reshape(1, 1, 2)
      scale = np.array([3], "float32")
      bias = np.array([1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(scale, wrap_channels=False), "scale")
      net.setInput(cv2.Mat(bias, wrap_channels=False), "bias")
      Y = net.forward(["Y"])[0]
      assert abs(float(Y[0, 0, 0]) + 1.9999987690151797) <= 0.00111, Y
  - id: GroupNormalization/values
    backend: opencv
    when: not all(isfinite(X))
    reason: >-
      GroupNormalization turns the NaN variance of a group with an infinity into 0.
    kind: ours
    symptoms: [lost nan]
    proof: &proof1 |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,2] X, float[1] scale, float[1] bias) => (float[?,?,?] Y) {Y =
          GroupNormalization<num_groups=1>(X, scale, bias)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, np.inf], "float32").reshape(1, 1, 2)
      scale = np.array([89], "float32")
      bias = np.array([1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(scale, wrap_channels=False), "scale")
      net.setInput(cv2.Mat(bias, wrap_channels=False), "bias")
      Y = net.forward(["Y"])[0]
      assert np.isnan(Y[0, 0, 0]), Y
  - id: InstanceNormalization/values
    backend: opencv
    when: not all(isfinite(input))
    reason: >-
      As in GroupNormalization, a variance that is NaN is taken as 0.
    symptoms: [lost nan, infinity]
    proof: *proof1
  - id: LayerNormalization/values
    backend: opencv
    when: not all(isfinite(X))
    reason: >-
      As in GroupNormalization, a variance that is NaN is taken as 0.
    symptoms: [lost nan, infinity]
    proof: *proof1
  - id: RMSNormalization/values
    backend: opencv
    when: not all(isfinite(X))
    reason: >-
      As in GroupNormalization, a variance that is NaN is taken as 0.
    symptoms: [lost nan, infinity]
    proof: *proof1
  - id: Hardmax/values
    backend: opencv
    when: any(input == -inf)
    reason: >-
      Hardmax marks no element where all are -inf; the first must be 1.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1,2] x) => (float[?,?] output) {output = Hardmax<axis=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[1, -np.inf]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      np.testing.assert_array_equal(output, [[1, 1]])
  - id: Hardmax/crash
    backend: opencv
    when: input.size == 0
    reason: >-
      Hardmax along an empty axis kills the process.
    raises: SIGSEGV
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[0,5,3,1] x) => (float[?,?,?,?] output) {output = Hardmax<axis=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.zeros([0, 5, 3, 1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
  - id: InstanceNormalization/values
    backend: opencv
    when: true
    reason: >-
      InstanceNormalization loses the variance where the mean is large: [1000.57, 1001.07] gives -22.8 for -2.
    kind: accuracy
    symptoms: [value]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,2] x, float[1] scale, float[1] B) => (float[?,?,?] output) {output =
          InstanceNormalization(x, scale, B)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1000.5679, 1001.0661], "float32").reshape(1, 1, 2)
      scale = np.array([3], "float32")
      B = np.array([1], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(scale, wrap_channels=False), "scale")
      net.setInput(cv2.Mat(B, wrap_channels=False), "B")
      output = net.forward(["output"])[0]
      assert abs(float(output[0, 0, 0]) + 1.9997583209291507) <= 0.0156, output
  - id: LayerNormalization/values
    backend: opencv
    when: Scale.size > 1
    reason: >-
      LayerNormalization loses digits of the variance where the mean is large.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[2] X, float[2] Scale) => (float[?] Y, float[?] Mean, float[?] InvStdDev) {Y, Mean,
          InvStdDev = LayerNormalization(X, Scale)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1000.5679, 994.0846], "float32")
      Scale = np.array([3, 4], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(Scale, wrap_channels=False), "Scale")
      InvStdDev = net.forward(["Y", "Mean", "InvStdDev"])[2]
      assert abs(float(InvStdDev[0]) - 0.30848586559295654) <= 6.15e-05, InvStdDev
  - id: LogSoftmax/values
    backend: opencv
    when: true
    reason: >-
      LogSoftmax takes the logarithm of a probability that has underflowed: [0, 200] gives -inf for -200.
    kind: accuracy
    symptoms: [infinity]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[2] x) => (float[?] output) {output = LogSoftmax(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([0, 200], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[0]) + 200.0) <= 9.67e-05, output
  - id: LpNormalization/values
    backend: opencv
    when: true
    reason: >-
      LpNormalization adds a constant to the norm, so [-0.0005] gives -0.9998.
    kind: accuracy
    symptoms: [value, zero]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1] x) => (float[?] output) {output = LpNormalization<axis=0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([-0.00050083123], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      output = net.forward(["output"])[0]
      assert abs(float(output[0]) + 1.0) <= 7.15e-07, output
  - id: LRN/values
    backend: opencv
    when: true
    reason: >-
      LRN keeps a running sum, so a large channel that has left the window makes later ones inexact or NaN.
    kind: accuracy
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1,5,1,1] X) => (float[?,?,?,?] Y) {Y = LRN<alpha=1.0, size=5>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([30, 31, 0.8722015, 0.00019433232, 0.5501707], "float32").reshape(1, 5, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y"])[0]
      assert abs(float(Y[0, 4, 0, 0]) - 0.4760872592361688) <= 1.35e-06, Y
  - id: MaxPool/values
    backend: opencv
    when: not all(X > -3e38)
    reason: >-
      MaxPool gives 0 for a window that holds only the least finite number.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1,1] X) => (float[?,?,?,?] Y, int64[?,?,?,?] Indices) {Y, Indices =
          MaxPool<kernel_shape=[2, 2], strides=[2, 2], ceil_mode=1>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([-3.4028235e+38], "float32").reshape(1, 1, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y", "Indices"])[0]
      np.testing.assert_array_equal(Y.ravel(), [-3.4028235e+38])
  - id: NegativeLogLikelihoodLoss/values
    backend: opencv
    when: weight is not None and reduction == "mean"
    reason: >-
      A negative sum of weights is raised to 1e-12 before the mean divides by it, so a loss of -1 becomes 9e11.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1] x, int32[1] target, float[1] weight) => (float loss) {loss =
          NegativeLogLikelihoodLoss(x, target, weight)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[1]], "float32")
      target = np.array([0], "int32")
      weight = np.array([-0.9055058], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(target, wrap_channels=False), "target")
      net.setInput(cv2.Mat(weight, wrap_channels=False), "weight")
      loss = net.forward(["loss"])[0]
      assert abs(float(loss) + 1.0) <= 9.54e-07, loss
  - id: QuantizeLinear/values
    backend: opencv
    when: block_size > 0
    reason: >-
      Blocked QuantizeLinear uses one scale for elements that each have their own along another axis.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,2] x, float[1,2] y_scale) => (uint8[?,?] y) {y = QuantizeLinear<axis=0,
          block_size=32>(x, y_scale)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([[5, 6]], "float32")
      y_scale = np.array([[1, 2]], "float32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(x, wrap_channels=False), "x")
      net.setInput(cv2.Mat(y_scale, wrap_channels=False), "y_scale")
      y = net.forward(["y"])[0]
      np.testing.assert_array_equal(y, [[5, 3]])
  - id: SoftmaxCrossEntropyLoss/values
    backend: opencv
    when: true
    reason: >-
      SoftmaxCrossEntropyLoss loses digits where the scores are large.
    kind: accuracy
    symptoms: [value]
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,3] scores, int32[1] labels) => (float output, float[?,?] log_prob) {output, log_prob =
          SoftmaxCrossEntropyLoss(scores, labels)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      scores = np.array([[66, 67, 68]], "float32")
      labels = np.array([2], "int32")
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(scores, wrap_channels=False), "scores")
      net.setInput(cv2.Mat(labels, wrap_channels=False), "labels")
      output = net.forward(["output", "log_prob"])[0]
      assert abs(float(output) - 0.4076059644443803) <= 1.92e-06, output
  - id: Conv/values
    backend: opencv
    when: group > 1 and not all(isfinite(X))
    reason: >-
      In a grouped Conv, an infinity in one group spoils the outputs of the others.
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = 'g (float[1,2,1] X, float[4,1,1] W) => (float[?,?,?] Y) {Y = Conv<group=2>(X, W)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, np.inf], "float32").reshape(1, 2, 1)
      W = np.array([3, 5, 7, 9], "float32").reshape(4, 1, 1)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      net.setInput(cv2.Mat(W, wrap_channels=False), "W")
      Y = net.forward(["Y"])[0]
      np.testing.assert_array_equal(Y.ravel(), [3, 5, np.inf, np.inf])
  - id: MaxPool/values
    backend: opencv
    when: auto_pad != "NOTSET" and auto_pad != "VALID"
    reason: >-
      With auto_pad=SAME_UPPER, MaxPool's windows are shifted. A window of 3 over [1, 2, 3] gives [3, 3, 3]; the
      answer is [2, 3, 3].
    proof: |
      import cv2, numpy as np, onnx.parser
      graph = '''g (float[1,1,1,3] X) => (float[?,?,?,?] Y, int64[?,?,?,?] Indices) {Y, Indices =
          MaxPool<auto_pad="SAME_UPPER", kernel_shape=[3, 3]>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2, 3], "float32").reshape(1, 1, 1, 3)
      net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8), cv2.dnn.ENGINE_OPENCV)
      net.setInput(cv2.Mat(X, wrap_channels=False), "X")
      Y = net.forward(["Y", "Indices"])[0]
      np.testing.assert_array_equal(Y.ravel(), [2, 3, 3])
