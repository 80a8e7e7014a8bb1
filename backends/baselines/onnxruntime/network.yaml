versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: MaxPool/shape
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: &same-dilated >-
      MaxPool and AveragePool leave the dilations out of SAME padding, so they give a wrong shape, shifted windows or an
      error. For 3 elements, a kernel of 2 and a dilation of 2 they give 2 elements; SAME means 3.
    proof: &same-dilated-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MaxPool<kernel_shape=[2], dilations=[2], auto_pad="SAME_UPPER">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.shape == (1, 1, 3), y
  - id: AveragePool/shape
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: *same-dilated
    proof: *same-dilated-proof
  - id: MaxPool/values
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: *same-dilated
    fails: 0.05
    proof: *same-dilated-proof
  - id: AveragePool/values
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: *same-dilated
    fails: 0.05
    proof: *same-dilated-proof
  - id: MaxPool/accepts-valid
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: *same-dilated
    proof: *same-dilated-proof
  - id: AveragePool/accepts-valid
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: *same-dilated
    proof: *same-dilated-proof
  - id: MaxPool/shape
    backend: onnxruntime
    when: auto_pad == "VALID" and ceil_mode == 1 and max(strides or [1]) > 1
    reason: &valid-ceil >-
      With auto_pad=VALID and ceil_mode=1, the pools add a window that runs past the input. For 3 elements, a kernel of
      2 and a stride of 2 they give 2 elements; the standard's formula, ceil((3 - 2 + 1) / 2), gives 1.
    proof: &valid-ceil-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y)'
      graph += '{y = MaxPool<kernel_shape=[2], strides=[2], auto_pad="VALID", ceil_mode=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.shape == (1, 1, 1), y
  - id: AveragePool/shape
    backend: onnxruntime
    when: auto_pad == "VALID" and ceil_mode == 1 and max(strides or [1]) > 1
    reason: *valid-ceil
    proof: *valid-ceil-proof
  - id: MaxPool/values
    backend: onnxruntime
    when: T == "float32" and any(X == -inf)
    reason: >-
      In float32, MaxPool can give a value that is not in the window. For [-inf, -inf] it gives -3.4028235e38; the
      answer is -inf.
    symptoms: [lost infinity]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MaxPool<kernel_shape=[2]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([[[-np.inf, -np.inf]]], np.float32)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert y.item() == -np.inf, y
  - id: MaxPool/accepts-valid
    backend: onnxruntime
    when: X.shape[1] == 0
    reason: &no-channels >-
      The pools reject a tensor with no channels. For shape [1, 0, 2] GlobalAveragePool raises "Only N can be zero"; the
      answer is empty, of shape [1, 0, 1].
    raises: Fail
    proof: &no-channels-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = GlobalAveragePool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0, 2), np.float32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: AveragePool/accepts-valid
    backend: onnxruntime
    when: X.shape[1] == 0
    reason: *no-channels
    raises: Fail
    proof: *no-channels-proof
  - id: GlobalAveragePool/accepts-valid
    backend: onnxruntime
    when: X.shape[1] == 0
    reason: *no-channels
    raises: Fail
    proof: *no-channels-proof
  - id: MaxPool/pads-or-auto-pad
    backend: onnxruntime
    when: true
    reason: &both-paddings >-
      The pools ignore `pads` beside `auto_pad`. With pads [1, 0] and SAME_UPPER they give a result; the two "cannot be
      used simultaneously".
    proof: &both-paddings-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MaxPool<kernel_shape=[2], pads=[1, 0], auto_pad="SAME_UPPER">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: AveragePool/pads-or-auto-pad
    backend: onnxruntime
    when: true
    reason: *both-paddings
    proof: *both-paddings-proof
  - id: Conv/accepts-valid
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and max(dilations or [1]) > 1
    reason: >-
      Conv rejects dilations together with SAME padding. For 3 elements, a kernel of 2 and a dilation of 2 it raises
      "Dilation not supported"; the answer has 3 elements.
    kind: missing
    raises: InvalidArgument
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = Conv<dilations=[2], auto_pad="SAME_UPPER">(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 1, 3), np.float32), "w": np.ones((1, 1, 2), np.float32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: Conv/crash
    backend: onnxruntime
    when: group == 0 and X.shape[1] == 0
    reason: >-
      Conv divides by a group of 0 if there are no channels. For X and W of shape [1, 0, 1] the process dies of SIGFPE;
      it must reject the call.
    kind: unchecked
    raises: SIGFPE
    proof: |
      import contextlib, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = Conv<group=0>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0, 1), np.float32), "w": np.ones((1, 0, 1), np.float32)}
      with contextlib.suppress(Exception):
          ort.InferenceSession(model).run(None, feeds)
  - id: Conv/pads
    backend: onnxruntime
    when: len(pads) == 2 * rank
    reason: &negative-pads >-
      Conv and ConvTranspose accept negative pads. For 3 elements, a kernel of 1 and pads [0, -1], Conv gives 2
      elements; pads must be "greater than or equal to 0".
    kind: symbolic
    proof: &negative-pads-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = Conv<pads=[0, -1]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 1, 3), np.float32), "w": np.ones((1, 1, 1), np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: ConvTranspose/pads
    backend: onnxruntime
    when: len(pads) == 2 * rank
    reason: *negative-pads
    proof: *negative-pads-proof
  - id: InstanceNormalization/crash
    backend: onnxruntime
    when: T == "float16" and 0 in input.shape[2:]
    reason: >-
      In float16, InstanceNormalization crashes on an empty plane. For shape [1, 1, 0] the process dies of SIGSEGV; the
      answer is empty.
    raises: SIGSEGV
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float16[] x, float16[] scale, float16[] bias) => (float16[] y)'
      graph += '{y = InstanceNormalization(x, scale, bias)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 1, 0), np.float16), "scale": np.array([1], np.float16)}
      feeds |= {"bias": np.array([0], np.float16)}
      ort.InferenceSession(model).run(None, feeds)
  - id: LayerNormalization/accepts-valid
    backend: onnxruntime
    when: 0 in X.shape[axis:]
    reason: &empty-slices >-
      LayerNormalization and RMSNormalization reject empty slices. For shape [1, 0] they raise "Size of X.shape[axis:]
      must be at least 1"; the answer is empty.
    raises: InvalidArgument
    proof: &empty-slices-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] scale) => (float[] y) {y = LayerNormalization(x, scale)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 0), np.float32), "scale": np.array([], np.float32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: RMSNormalization/accepts-valid
    backend: onnxruntime
    when: 0 in X.shape[axis:]
    reason: *empty-slices
    raises: InvalidArgument
    proof: *empty-slices-proof
  - id: RMSNormalization/accepts-valid
    backend: onnxruntime
    when: scale.dtype != T
    reason: >-
      RMSNormalization rejects a scale of another dtype than X. For float16 X and a float32 scale it raises a type error
      in a Mul of the operator's expansion; the schema gives the two their own types, and the answer is float32.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float16[] x, float[] scale) => (float[] y) {y = RMSNormalization(x, scale)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1], np.float16), "scale": np.array([1], np.float32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: MatMul/accepts-valid
    backend: onnxruntime
    when: T in ("uint32", "uint64") and A.shape[-1] == 0
    reason: >-
      In uint32 and uint64, MatMul fails on an empty inner axis. For shapes [1, 0] and [0, 1] it raises "Tensor type
      mismatch"; the answer is [[0]].
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (uint32[] a, uint32[] b) => (uint32[] y) {y = MatMul(a, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"a": np.ones((1, 0), np.uint32), "b": np.ones((0, 1), np.uint32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: LogSoftmax/values
    backend: onnxruntime
    when: T == "float64" and any(isnan(input))
    reason: >-
      In float64, LogSoftmax turns the neighbours of a NaN into numbers. For [1, nan] it gives [46.05, nan], a
      log-probability above zero; the answer is [nan, nan], as it gives in float32.
    symptoms: [lost nan]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (double[] x) => (double[] y) {y = LogSoftmax(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, np.nan], np.float64)}
      y = ort.InferenceSession(model).run(None, feeds)[0]
      assert np.isnan(y).all(), y
  - id: Softmax/axis-in-range
    backend: onnxruntime
    when: abs(axis) >= 2**31
    reason: &narrowed-axis >-
      Softmax and LogSoftmax cut `axis` down to 32 bits. For a vector and axis=2^32 they work along axis 0; the axis is
      out of range, so the call is invalid.
    proof: &narrowed-axis-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = Softmax<axis=4294967296>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.array([1, 2], np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: LogSoftmax/axis-in-range
    backend: onnxruntime
    when: abs(axis) >= 2**31
    reason: *narrowed-axis
    proof: *narrowed-axis-proof
  - id: ConvTranspose/output-not-negative
    backend: onnxruntime
    when: >-
      -1 in (output_shape or [])
    reason: >-
      ConvTranspose ignores an extent of -1 in `output_shape`. For one element, a kernel of 2 and output_shape=[-1] it
      gives 2 elements; no extent is negative, so the call is invalid.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = ConvTranspose<output_shape=[-1]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 1, 1), np.float32), "w": np.ones((1, 1, 2), np.float32)}
      try:
          ort.InferenceSession(model).run(None, feeds)
      except Exception:
          pass
      else:
          raise AssertionError("accepted")
  - id: DequantizeLinear/accepts-valid
    backend: onnxruntime
    when: block_size > 2**63 - 1 - max(x.shape)
    reason: &huge-block >-
      The quantisation operators overflow as they count blocks. For two elements, one scale and block_size=INT64_MAX
      they reject the shape of the scale; with a single block, any size from 2 up is valid.
    raises: Fail
    proof: &huge-block-proof |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (uint8[] x, float[] scale) => (float[] y)'
      graph += '{y = DequantizeLinear<block_size=9223372036854775807>(x, scale)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.ones((1, 2), np.uint8), "scale": np.ones((1, 1), np.float32)}
      ort.InferenceSession(model).run(None, feeds)
  - id: QuantizeLinear/accepts-valid
    backend: onnxruntime
    when: block_size > 2**63 - 1 - max(x.shape)
    reason: *huge-block
    raises: Fail
    proof: *huge-block-proof
  - id: MaxPool/values
    backend: onnxruntime
    when: any(isnan(X))
    reason: >-
      A NaN makes MaxPool forget the rest of its window. For [1, NaN], padded, with a 3 x 3 kernel, it gives the lowest
      float; the answer is NaN or 1. The standard is silent on NaN: the suite allows those two.
    kind: ours
    symptoms: [lost nan, lost infinity]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MaxPool<kernel_shape=[3, 3], pads=[1, 1, 1, 1]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      assert not (ort.InferenceSession(model).run(None, {"x": np.float32([[[[1, np.nan]]]])})[0] < 1).any()
  - id: InstanceNormalization/crash
    backend: onnxruntime
    when: T != "float16" and 0 in input.shape[2:]
    reason: >-
      InstanceNormalization reads an element of an empty plane. For shape [1, 1, 0] just before a page that cannot be
      read, the process dies of SIGSEGV; the answer is empty. It goes with the crash in float16.
    kind: repeat
    raises: SIGSEGV
    proof: |
      import mmap, numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] scale, float[] bias) => (float[] y) {y = InstanceNormalization(x, scale, bias)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      x = np.ndarray((1, 1, 0), np.float32, mmap.mmap(-1, mmap.PAGESIZE, prot=0))
      ort.InferenceSession(model).run(None, {"x": x, "scale": np.float32([1]), "bias": np.float32([0])})
  - id: Conv/pads
    backend: onnxruntime
    when: len(pads) == 2 * rank + 1
    reason: Conv accepts one pad too many. For one spatial axis and pads [0, 0, 0] it gives a result; there must be two.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = Conv<pads=[0, 0, 0]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model).run(None, dict.fromkeys("xw", np.ones((1, 1, 1), np.float32)))
  - id: Conv/values
    backend: onnxruntime
    when: '"SAME" in auto_pad and min(window_pads(slides)) < -1'
    reason: >-
      With automatic padding and a stride well past the kernel, Conv pads by a negative amount, where ONNX's shape
      inference pads by none. For [1, 2, 3, 4], a weight of 5 and a stride of 4 it gives 10; the answer is 5.
    kind: ours
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] w) => (float[] y) {y = Conv<auto_pad="SAME_UPPER", strides=[1, 4]>(x, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph).SerializeToString()
      feeds = {"x": np.float32([[[[1, 2, 3, 4]]]]), "w": np.float32([[[[5]]]])}
      assert ort.InferenceSession(model).run(None, feeds)[0].item() == 5
