versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: graph/values
    backend: onnxruntime
    when: >-
      "Transpose>MatMul" in edges
    reason: >-
      A Transpose before a MatMul is lost if the other operand is a vector. The transpose of [[1, 2], [3, 4]]
      times [3, 4] gives [11, 25]; the answer is [15, 22].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[2, 2] x, float[2] v) => (float[] y) {t = Transpose(x) y = MatMul(t, v)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[1, 2], [3, 4]]), "v": np.float32([3, 4])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [15, 22], y
  - id: graph/values
    also: [shape]
    backend: onnxruntime
    when: >-
      "Div>Mul" in edges and any(name in types for name in dtypes("integer"))
    reason: >-
      (1 / x) * z becomes z / x, for integers too. For x = 3 and z = 6 it gives 2; the answer is 0.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int32[1] x, int32[1] z) => (int32[] y) <int32 one = {1}> {t = Div(one, x) y = Mul(z, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.int32([3]), "z": np.int32([6])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [0], y
  - id: graph/shape
    backend: onnxruntime
    when: >-
      "Div>Mul" in edges
    reason: >-
      (1 / x) * z becomes z / x, and loses the axes that the constant 1 broadcasts to. With a constant of shape
      [1, 1] and scalars, the result is a scalar.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float x, float z) => (float[] y) <float[1, 1] one = {1}> {t = Div(one, x) y = Mul(t, z)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array(2, np.float32), "z": np.array(6, np.float32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 1), y.shape
  - id: graph/values
    also: [shape, accepts-valid]
    backend: onnxruntime
    when: >-
      "Pow>ReduceMean" in edges and "Sqrt>Div" in edges
    reason: >-
      The fusion into RMS normalisation ignores keepdims = 0, with which the root broadcasts along another axis.
      For x = [[1, 1], [3, 3]] it gives 1 at [0, 1]; the answer is 1/3.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[2, 2] x, float[2] w) => (float[] y) <float two = {2}, float small = {0.00001}, int64[1] last = {-1}> {
      p = Pow(x, two) m = ReduceMean<keepdims = 0>(p, last) a = Add(m, small) r = Sqrt(a) d = Div(x, r) y = Mul(d, w)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[1, 1], [3, 3]]), "w": np.float32([1, 1])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert abs(y[0, 1] - 1 / 3) < 0.001, y
  - id: graph/values
    backend: onnxruntime
    when: >-
      "float16" in types and any(edge[:5] == "Cast>" for edge in edges)
    reason: >-
      A Cast to float16 is dropped before a node that the runtime computes in float32, even with the optimiser
      off. 2049 comes back as it is; the answer is 2048.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[1] x) => (float[] y) {h = Cast<to = 10>(x) r = Relu(h) y = Cast<to = 1>(r)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([2049])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [2048], y
  - id: graph/values
    backend: onnxruntime
    when: >-
      "Clip>QuantizeLinear" in edges
    reason: >-
      A Clip before a QuantizeLinear with a negative scale is dropped. 0, clipped to at least 1, with scale -0.1
      and zero point 14 gives 14; the answer is 4.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[1, 1, 1] x, float[1, 1, 1] w) => (uint16[] y) <float low = {1}, float s = {-0.1}, uint16 z = {14}> {
      c = Conv(x, w) k = Clip(c, low) y = QuantizeLinear(k, s, z)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([[[1]]]), "w": np.float32([[[0]]])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == 4, y
  - id: graph/inputs-unchanged
    also: [values]
    backend: onnxruntime
    when: >-
      any(edge[:19] == "BatchNormalization>" for edge in edges)
    reason: >-
      In training mode, BatchNormalization writes the new mean and variance over its inputs if a later node takes
      them. The caller's array [3] becomes [2].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[1] x, float[1] m, float[1] v) => (float[] y) <float[1] one = {1}> {
      n, mean, var = BatchNormalization<training_mode = 1, momentum = 0.5>(x, one, one, m, v) y = Sqrt(mean)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([1]), "m": np.float32([3]), "v": np.float32([1])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert feeds["m"].tolist() == [3], feeds["m"]
  - id: BatchNormalization/values
    also: [inputs-unchanged]
    backend: onnxruntime
    when: >-
      training_mode == 1 and ("input_mean" in constants or "input_var" in constants)
    reason: >-
      In training mode, equal constants for the mean and the variance share memory, and are both written. For x =
      1, a mean of 1 and a variance of 1, the new mean is 0.9; the answer is 1.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float16[1] x, float16[1] s) => (float16[] y, float16[] n, float16[] var) <float16[1] m = {15360}, float16[1] v = {15360}> {
      n, y, var = BatchNormalization<training_mode = 1>(x, s, s, m, v)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float16([1]), "s": np.float16([3])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [1], y
  - id: Pad/accepts-valid
    backend: onnxruntime
    when: >-
      "axes" in constants and axes.dtype == "int32"
    reason: >-
      Pad refuses constant axes of int32, which the standard allows.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[1] x, int64[2] p) => (float[] y) <int32[1] a = {0}> {y = Pad(x, p, , a)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float32([1]), "p": np.int64([0, 0])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [1], y
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "int8" in types and "DequantizeLinear" in ops
    reason: >-
      The optimiser turns int8 quantisation into uint8, and leaves output_dtype at int8. The model then does not
      load.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int8[1] x) => (float[] y) <float s = {3}, int8 z = {0}> {d = DequantizeLinear(x, s, z) y = Transpose(d)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.int8([1])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [3], y
  - id: graph/accepts-valid
    also: [values, shape]
    backend: onnxruntime
    when: >-
      "Transpose>Resize" in edges
    reason: >-
      Moving a Transpose past a Resize ignores its axes, and the model fails.
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[1, 2, 1, 2] x) => (float[] y) <float[2] s = {0.5, 4}> {
      t = Transpose<perm = [0, 3, 1, 2]>(x) y = Resize<axes = [-2, 1]>(t, , s)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 2, 1, 2), np.float32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 8, 1, 1), y.shape
  - id: graph/accepts-valid
    also: [values, shape]
    backend: onnxruntime
    when: >-
      "Transpose>Pad" in edges
    reason: >-
      Moving a Transpose past a Pad ignores its axes, and the model fails.
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[a, b, d] x, int64[4] p, float c, int64[2] k) => (float[] y) {
      t = Transpose<perm = [2, 0, 1]>(x) q = Pad(t, p, c, k) y = Transpose(q)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.float32), "p": np.int64([1, 1, 1, 1]), "c": np.array(0, np.float32), "k": np.int64([0, -2])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 3, 3), y.shape
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "Gemm>Transpose" in edges
    reason: >-
      Fusing a Transpose into the Gemm before it removes the Gemm's result, although that is an output too.
    raises: RuntimeError
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[1, 1] a, float[1, 1] b) => (float[] y, float[] m) {t = Transpose(b) m = Gemm(a, t) y = Transpose(m)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.float32([[3]]), "b": np.float32([[1]])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == 3, y
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "DequantizeLinear>GlobalAveragePool" in edges
    reason: >-
      The fused, quantised GlobalAveragePool refuses a negative scale, which the three nodes take.
    raises: RuntimeException
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (uint8[1, 1, 1] x, float s, float t, uint8 z) => (uint8[] y) {
      d = DequantizeLinear(x, s, z) p = GlobalAveragePool(d) y = QuantizeLinear(p, t, z)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.uint8([[[8]]]), "s": np.array(-1, np.float32), "t": np.array(1, np.float32), "z": np.array(9, np.uint8)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == 10, y
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "Add>LayerNormalization" in edges
    reason: >-
      The fusion of Add and LayerNormalization refuses a scale that broadcasts.
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[1, 1, 2] a, float[1, 1, 2] b, float[1] s) => (float[] y) {c = Add(a, b) y = LayerNormalization(c, s, s)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"a": np.float32([[[1, 2]]]), "b": np.float32([[[3, 4]]]), "s": np.float32([1])}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 1, 2), y.shape
  - id: graph/accepts-valid
    also: [shape, values]
    backend: onnxruntime
    when: >-
      any(edge[:14] == "ConvTranspose>" for edge in edges) and static
    reason: >-
      Shape inference gives ConvTranspose the wrong rank if output_shape is smaller than the input, so the next
      node is refused.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[1, 1, 3, 4] x, float[1, 2, 1, 3] w, float[6] b) => (float[] y) {
      c = ConvTranspose<output_shape = [2, 6]>(x, w) y = Add(c, b)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 3, 4), np.float32), "w": np.ones((1, 2, 1, 3), np.float32), "b": np.ones(6, np.float32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 2, 2, 6), y.shape
  - &narrow-stash
    id: LayerNormalization/accepts-valid
    backend: onnxruntime
    when: >-
      stash_type == 16 and static
    reason: >-
      With static extents and a bfloat16 stash_type, LayerNormalization is expanded into nodes that do not take a
      bias which broadcasts over the leading axes.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[2, 1, 2] x, float s) => (float[] y, bfloat16[] m) {y, m = LayerNormalization<stash_type = 16>(x, s, x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((2, 1, 2), np.float32), "s": np.array(3, np.float32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (2, 1, 2), y.shape
  - &no-window
    id: HannWindow/accepts-valid
    backend: onnxruntime
    when: '"size" in constants and size == 0'
    reason: The windows refuse a size of 0 if it is a constant, and give an empty result if it is fed.
    raises: Fail
    proof: |
      import onnx.parser, onnxruntime as ort
      graph = 'g () => (float[] y) <int64 n = {0}> {y = HannWindow(n)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, {})
      assert y.shape == (0,), y
  - {<<: *no-window, id: HammingWindow/accepts-valid}
  - {<<: *no-window, id: BlackmanWindow/accepts-valid}
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "float16" in types and any(edge[:17] == "DequantizeLinear>" for edge in edges)
    reason: >-
      A DequantizeLinear to float16 before a node that the runtime computes in float32 gives a type error.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float16[1] x, float16 s, uint8 z) => (float16[] y) {
      q = QuantizeLinear(x, s, z) d = DequantizeLinear<output_dtype = 10>(q, s, z) y = Softmax(d)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.float16([1]), "s": np.array(3, np.float16), "z": np.array(0, np.uint8)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [1], y
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      any(edge[:10] == "Attention>" for edge in edges)
    reason: >-
      With a cache and symbolic extents, shape inference gives qk_matmul_output the wrong length, so the next node
      is refused.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = """g (float[1, 1, 1, 2] q, float[1, 1, 2, 2] k, float[1, 1, n, 2] p) => (float[] y) <float[4] b = {1, 2, 3, 4}> {
      o, pk, pv, s = Attention(q, k, k, , p, p) y = Add(s, b)}"""
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"q": np.ones((1, 1, 1, 2), np.float32), "k": np.ones((1, 1, 2, 2), np.float32), "p": np.ones((1, 1, 2, 2), np.float32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 1, 1, 4), y.shape
  - {<<: *narrow-stash, id: graph/accepts-valid, when: '"LayerNormalization" in ops and "bfloat16" in types'}
  - id: graph/accepts-valid
    backend: onnxruntime
    when: >-
      "Relu>Clip" in edges and any(name in types for name in dtypes("integer"))
    reason: >-
      The fusion of Relu and Clip refuses a constant integer bound.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (int32[1] x, int32 high) => (int32[] y) <int32 low = {0}> {r = Relu(x) y = Clip(r, low, high)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.int32([1]), "high": np.array(10, np.int32)}
      y, *_ = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.tolist() == [1], y
