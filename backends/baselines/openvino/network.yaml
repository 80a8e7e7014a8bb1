versions: {openvino: ["2026.5"]}
device: cpu
known:
  - id: GlobalAveragePool/shape
    backend: openvino
    when: '"X" in constants and X.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: &proof1 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g () => (float[?] y) <float[0] x = {}> {y = Abs(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      model.graph.initializer[0].raw_data = b""
      model = model.SerializeToString()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([])[0]
      assert y.shape == (0,), y.shape
  - id: GlobalMaxPool/shape
    backend: openvino
    when: '"X" in constants and X.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: *proof1
  - id: RMSNormalization/shape
    backend: openvino
    when: '"X" in constants and X.size == 0'
    reason: >-
      An initialiser with no elements becomes a scalar.
    proof: *proof1
  - id: Einsum/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: &proof2 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (int32 X) => (int32 Y) {Y = Relu(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array(140197741, "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y, 140197741)
  - id: Gemm/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: *proof2
  - id: MatMul/values
    backend: openvino
    when: T == "int32"
    reason: >-
      int32 is computed in float32, so integers beyond 2^24 are rounded.
    proof: *proof2
  - id: Softmax/values
    backend: openvino
    when: not all(isfinite(input))
    reason: >-
      The exponential loses NaN, so a row that holds one gives 0 or an infinity.
    symptoms: [lost nan]
    proof: &proof3 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x) => (float output) {output = Exp(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(np.nan, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([x])[0]
      assert np.isnan(output), output
  - id: LogSoftmax/values
    backend: openvino
    when: not all(isfinite(input))
    reason: >-
      The exponential loses NaN, so a row that holds one gives 0 or an infinity.
    symptoms: [lost nan]
    proof: *proof3
  - id: SoftmaxCrossEntropyLoss/values
    backend: openvino
    when: not all(isfinite(scores))
    reason: >-
      The exponential loses NaN, so a row that holds one gives 0 or an infinity.
    symptoms: [lost nan]
    proof: *proof3
  - id: Hardmax/values
    backend: openvino
    when: input.shape[axis] > 16 or any(isnan(input))
    reason: >-
      Like TopK, Hardmax does not pick the first of equal maxima on a long axis.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[252] x) => (float[?] values, int64[?] indices) <int64[1] k = {252}> {values, indices =
          TopK(x, k)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.arange(252, dtype="float32") % 7
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      indices = compiled([x])[1]
      np.testing.assert_array_equal(indices, np.argsort(-x, kind="stable"))
  - id: AveragePool/shape
    backend: openvino
    when: auto_pad == "VALID" and ceil_mode == 1
    reason: >-
      With auto_pad=VALID, ceil_mode adds a window. ONNX's formula for that case gives the same shape in either mode.
    proof: &proof4 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,2,2,3] X) => (float[?,?,?,?,?] Y) {Y = AveragePool<auto_pad="VALID", kernel_shape=[2,
          2, 2], strides=[1, 1, 2], ceil_mode=1>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.arange(1, 13, dtype="float32").reshape(1, 1, 2, 2, 3)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert Y.shape == (1, 1, 1, 1, 1), Y.shape
  - id: LpPool/shape
    backend: openvino
    when: auto_pad == "VALID" and ceil_mode == 1
    reason: >-
      As in AveragePool, ceil_mode adds a window under auto_pad=VALID.
    proof: *proof4
  - id: ConvTranspose/values
    backend: openvino
    when: output_shape is not None
    reason: >-
      Given `output_shape`, ConvTranspose crops at the wrong end: an odd total of padding must put the extra one at
      the start.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,2,1] X, float[2,1,2] W) => (float[?,?,?] Y) {Y = ConvTranspose<strides=[2], group=2,
          output_padding=[1], output_shape=[2]>(X, W)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2], "float32").reshape(1, 2, 1)
      W = np.array([3, 4, 5, 6], "float32").reshape(2, 1, 2)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X, W])[0]
      np.testing.assert_array_equal(Y.ravel(), [4, 0, 12, 0])
  - id: GlobalMaxPool/values
    backend: openvino
    when: any(X == -inf)
    reason: >-
      The maximum of -inf alone is the least finite number.
    symptoms: [lost infinity]
    proof: &proof5 |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,1] X) => (float[?,?,?] Y) {Y = GlobalMaxPool(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([-np.inf], "float32").reshape(1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      np.testing.assert_array_equal(Y.ravel(), [-np.inf])
  - id: GlobalMaxPool/values
    backend: openvino
    when: any(isnan(X))
    reason: >-
      As in ReduceMax, a NaN hides the elements before it.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[3] data) => (float[?] reduced) <int64[1] axes = {0}> {reduced = ReduceMax(data, axes)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.array([1, np.nan, -3.4463787], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      reduced = compiled([data])[0]
      assert np.isnan(reduced[0]) or reduced[0] == 1.0, reduced
  - id: GroupNormalization/values
    backend: openvino
    when: true
    reason: >-
      GroupNormalization is less accurate than the bound where a group's variance is small beside its mean.
    kind: accuracy
    error: {relative: 1.2e-03}
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,3,1] x) => (float[?,?,?] y) <float[3] scale = {1, 1, 1}, float[3] bias = {0, 0, 0}> {y
          = GroupNormalization<num_groups=1>(x, scale, bias)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1000, 1001, 1003], "float32").reshape(1, 3, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      wide = x.astype("float64")
      np.testing.assert_allclose(y, (wide - wide.mean()) / np.sqrt(wide.var() + 1e-5), rtol=1e-6)
  - id: LpPool/values
    backend: openvino
    when: ceil_mode == 1
    reason: >-
      With ceil_mode, LpPool scales up a window that overhangs the input. The 2-norm of [3] alone is 4.24.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,3] X) => (float[?,?,?] Y) {Y = LpPool<kernel_shape=[2], strides=[2], ceil_mode=1>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([1, 2, 3], "float32").reshape(1, 1, 3)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y[0, 0, 1]) - 3.0) <= 3.08e-06, Y
  - id: LRN/values
    backend: openvino
    when: true
    reason: >-
      LRN gives 0 or NaN where a square or its power overflows float32, and is inexact beside a large channel.
    kind: accuracy
    symptoms: [zero, nan]
    error: {relative: 1.0e-03}
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,1] X) => (float[?,?,?] Y) {Y = LRN<size=3>(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([-2.0040394e+15], "float32").reshape(1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y[0, 0, 0]) + 5.0919932872709526e-05) <= 6.84e-10, Y
  - id: LRN/values
    backend: openvino
    when: size % 2 == 0
    reason: >-
      With an even `size`, LRN sums over the wrong channels. ONNX's window for size=2 is the channel and the next.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,2,1,1] x) => (float[?,?,?,?] y) {y = LRN<size=2, alpha=2.0, beta=1.0, bias=1.0>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array([1, 2], "float32").reshape(1, 2, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      np.testing.assert_allclose(y.ravel(), [1 / 6, 2 / 5], rtol=1e-3)
  - id: MaxPool/shape
    also: [values]
    backend: openvino
    when: storage_order == 1 and X.ndim > 3
    reason: >-
      With storage_order=1, MaxPool transposes the tensor of indices, where it should count places in column-major
      order.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float[1,1,2,3] X) => (float[?,?,?,?] Y, int64[?,?,?,?] Indices) {Y, Indices =
          MaxPool<kernel_shape=[2, 2], storage_order=1>(X)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.arange(1, 7, dtype="float32").reshape(1, 1, 2, 3)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Indices = compiled([X])[1]
      assert Indices.shape == (1, 1, 1, 2), Indices.shape
  - id: MeanVarianceNormalization/values
    backend: openvino
    when: true
    reason: >-
      MeanVarianceNormalization of equal elements gives NaN, where ONNX's function adds an epsilon and gives 0.
    kind: accuracy
    symptoms: [nan]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float16[1,1,1,1] X) => (float16[?,?,?,?] Y) {Y = MeanVarianceNormalization(X)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      X = np.array([0], "float16").reshape(1, 1, 1, 1)
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      Y = compiled([X])[0]
      assert abs(float(Y[0, 0, 0, 0]) - 0.0) <= 6.16e-05, Y
  - id: NegativeLogLikelihoodLoss/values
    backend: openvino
    when: T == "float16" and len(constants) > 1
    reason: >-
      When it is folded as a constant, the mean's sum of weights overflows float16.
    kind: accuracy
    symptoms: [zero]
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g () => (float16 y) <float16[2,1] x = {47104, 47104}, int32[2] target = {0, 0}, float16[1] weight
          = {31232}> {y = NegativeLogLikelihoodLoss(x, target, weight)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([])[0]
      assert y == 0.5, y  # x is -0.5, and the weight 49152.
  - id: QuantizeLinear/values
    backend: openvino
    when: any(y_scale < 0)
    reason: >-
      With a negative scale, QuantizeLinear saturates at the wrong end. In uint8, 1 / -1.5 gives 255; the answer is 0.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float x, float y_scale) => (uint8 y) {y = QuantizeLinear(x, y_scale)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(1, "float32")
      y_scale = np.array(-1.5264342, "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x, y_scale])[0]
      np.testing.assert_array_equal(y, 0)
  - id: QuantizeLinear/values
    backend: openvino
    when: y_zero_point is not None
    reason: >-
      QuantizeLinear rounds after it adds the zero point, so a tie goes the wrong way where that is odd. 2 / 4 with
      the zero point 1 gives 2; the answer is 1.
    error: {absolute: 1}
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (float x, float y_scale, int8 y_zero_point) => (int8 y) {y = QuantizeLinear(x, y_scale,
          y_zero_point)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(2, "float32")
      y_scale = np.array(4, "float32")
      y_zero_point = np.array(1, "int8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x, y_scale, y_zero_point])[0]
      np.testing.assert_array_equal(y, 1)
  - id: GlobalLpPool/hang
    backend: openvino
    when: X.shape[1] > 256
    reason: >-
      GlobalLpPool is converted to several nodes for each channel, so 1,280 channels take over 20 seconds to compile.
    kind: ours
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1280,7,7] x) => (float[?,?,?,?] y) {y = GlobalLpPool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      model = ov.Core().read_model(model)
      assert len(model.get_ops()) < 1000, len(model.get_ops())
  - id: MaxPool/values
    backend: openvino
    when: any(X <= lowest(T))
    reason: >-
      For a window that holds only the least number or -inf, MaxPool gives the least finite number, and an index
      outside the window.
    proof: *proof5
  - id: MaxPool/shape
    backend: openvino
    when: '"X" in constants and ceil_mode == 1'
    reason: >-
      If its input is an initialiser, MaxPool with ceil_mode keeps a last window that starts past the end. ONNX drops
      it.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g () => (float[?,?,?] y) <float[1,1,3] x = {1, 2, 3}> {y = MaxPool<kernel_shape=[2], strides=[3],
          ceil_mode=1>(x)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([])[0]
      assert y.shape == (1, 1, 1), y.shape
  - id: DequantizeLinear/values
    backend: openvino
    when: '"x_zero_point" in constants'
    reason: >-
      With constant parameters, DequantizeLinear multiplies before it subtracts, so the zero point itself gives -5e-6
      and not 0.
    kind: accuracy
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (uint8 x) => (float y) <float scale = {-2.9390953}, uint8 zero = {50}> {y = DequantizeLinear(x,
          scale, zero)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.array(50, "uint8")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      assert y == 0, y
  - id: LRN/values
    backend: openvino
    when: bias % 1 != 0
    reason: >-
      LRN cuts `bias` to a whole number. With bias=0.5, an input of 1 gives 10000; the answer is 2.
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = 'g (float[1,1,1] x) => (float[?,?,?] y) {y = LRN<size=1, alpha=0.0001, beta=1.0, bias=0.5>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ones([1, 1, 1], "float32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      y = compiled([x])[0]
      np.testing.assert_allclose(y.item(), 1 / 0.5001, rtol=1e-3)
  - id: NegativeLogLikelihoodLoss/crash
    backend: openvino
    when: input.size == 0 and weight is not None
    reason: >-
      It gathers no weights for an empty input, which kills the process as Gather does.
    raises: SIGFPE
    proof: |
      import sys
      sys.modules["openvino_telemetry"] = None
      import numpy as np, onnx.parser, openvino as ov
      graph = '''g (int8[1,16,0] data, int32[0] indices) => (int8[?,?,?] output) {output = Gather<axis=-1>(data,
          indices)}'''
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      data = np.zeros([1, 16, 0], "int8")
      indices = np.zeros([0], "int32")
      compiled = ov.Core().compile_model(ov.Core().read_model(model), "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
      output = compiled([data, indices])[0]
