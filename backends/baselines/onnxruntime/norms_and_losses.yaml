versions: {onnxruntime: ["1.32"]}
device: CPUExecutionProvider
known:
  - id: GlobalLpPool/unsupported
    backend: onnxruntime
    when: opset >= 22
    reason: There is no kernel for GlobalLpPool from opset 22 on.
  - id: MeanVarianceNormalization/unsupported
    backend: onnxruntime
    when: opset >= 29
    reason: The runtime loads no model past opset 28.
  - id: GlobalMaxPool/values
    backend: onnxruntime
    when: any(X == -inf)
    reason: >-
      GlobalMaxPool can give a value that is not in the channel. For [-inf] it gives -3.4028235e38. It goes with
      MaxPool's lowest number.
    kind: repeat
    symptoms: [lost infinity]
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = GlobalMaxPool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[-np.inf]]], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.item() == -np.inf, y
  - id: GlobalMaxPool/values
    backend: onnxruntime
    when: any(isnan(X))
    reason: >-
      A NaN makes GlobalMaxPool forget what came before it. For 9 and seven 1s with a NaN in the fifth place, the answer
      is NaN or 9. The standard is silent on NaN: the suite allows those two.
    kind: ours
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = GlobalMaxPool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[9, 1, 1, 1, np.nan, 1, 1, 1, 1, 1, 1, 1]]], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert not y.item() < 9, y
  - &no-channels
    id: GlobalMaxPool/accepts-valid
    backend: onnxruntime
    when: X.shape[1] == 0
    reason: >-
      The pools reject a tensor with no channels, with "Only N can be zero"; the answer is empty. It goes with MaxPool's
      refusal.
    kind: repeat
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = GlobalMaxPool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 0, 2), np.float32)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *no-channels, id: GlobalLpPool/accepts-valid}
  - {<<: *no-channels, id: LpPool/accepts-valid}
  - &same-dilated
    id: LpPool/shape
    backend: onnxruntime
    when: >-
      "SAME" in auto_pad and any(d > 1 and k > 1 for d, k in zip(dilations or [], kernel))
    reason: >-
      LpPool leaves the dilations out of SAME padding. For 3 elements, a kernel of 2 and a dilation of 2 it gives 2
      elements; SAME means 3. It goes with MaxPool's SAME padding.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[2], dilations=[2], auto_pad="SAME_UPPER">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 1, 3), y
  - {<<: *same-dilated, id: LpPool/values}
  - {<<: *same-dilated, id: LpPool/accepts-valid}
  - id: LpPool/shape
    backend: onnxruntime
    when: auto_pad == "VALID" and ceil_mode == 1 and max(strides or [1]) > 1
    reason: >-
      With auto_pad=VALID and ceil_mode=1, LpPool adds a window that runs past the input. For 3 elements, a kernel of 2
      and a stride of 2 it gives 2 elements; the standard's formula gives 1. It goes with MaxPool's extra window.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y)'
      graph += '{y = LpPool<kernel_shape=[2], strides=[2], auto_pad="VALID", ceil_mode=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert y.shape == (1, 1, 1), y
  - id: LpPool/pads-or-auto-pad
    backend: onnxruntime
    when: true
    reason: >-
      LpPool ignores `pads` beside `auto_pad`; the two exclude each other. It goes with MaxPool's pads.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[2], pads=[1, 0], auto_pad="SAME_UPPER">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1, 2, 3]]], np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: GroupNormalization/values
    backend: onnxruntime
    when: not all((level < 2 * sigma) & isfinite(sigma))
    reason: >-
      GroupNormalization takes the variance in one pass, as ONNX's function body does, and loses it beside a large mean.
      For [4096, 4097] in float32 the answer is [-1, 1].
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[4096, 4097]]], np.float32), "s": np.array([1], np.float32)}
      feeds |= {"b": np.array([0], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert np.allclose(y, [-1, 1], atol=0.01), y
  - &parameters
    id: GroupNormalization/scale-shape
    backend: onnxruntime
    when: true
    reason: >-
      GroupNormalization reshapes and broadcasts its scale and bias. It accepts one value for two channels; there must
      be two.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 2, 1), np.float32), "s": np.array([1], np.float32), "b": np.array([0], np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *parameters, id: GroupNormalization/bias-shape}
  - id: GroupNormalization/accepts-valid
    backend: onnxruntime
    when: X.size == 0
    reason: GroupNormalization fails in a Reshape for an empty batch; the answer is empty.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((0, 1, 1), np.float32), "s": np.array([1], np.float32), "b": np.array([0], np.float32)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: LRN/accepts-valid
    backend: onnxruntime
    when: X.ndim != 4 or size % 2 == 0 or alpha == 0 or beta <= 0
    reason: LRN takes only four dimensions, an odd size, and a positive alpha and beta. The standard has no such limits.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = LRN<size=3>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.float32)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: LRN/values
    backend: onnxruntime
    when: >-
      X.shape[1] > 1 and (not all(isfinite(X)) or any(max(base, axis=1, keepdims=True) * sqrt(X.shape[1]) > 8 * base))
    reason: >-
      LRN slides its sum of squares by adding and subtracting, so a large element spoils channels outside its region.
      For the channels [1e9, 2, 3] and a size of 3, the last is 2.999.
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = LRN<size=3>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[[1e9]], [[2]], [[3]]]], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert abs(y.ravel()[2] - 2.999) < 1e-4, y
  - id: MeanVarianceNormalization/values
    backend: onnxruntime
    when: any(variance < 1e-6)
    reason: MeanVarianceNormalization adds nothing to the deviation. For [0, 0] it gives NaN; the answer is [0, 0].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MeanVarianceNormalization<axes=[0]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([0, 0], np.float32)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert not y.any(), y
  - id: MeanVarianceNormalization/axes-in-range
    backend: onnxruntime
    when: true
    reason: >-
      MeanVarianceNormalization drops axes that are out of range. It accepts a vector with the default axes, [0, 2, 3].
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x) => (float[] y) {y = MeanVarianceNormalization(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([1, 2], np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - &reduction
    id: NegativeLogLikelihoodLoss/known-reduction
    backend: onnxruntime
    when: true
    reason: The losses accept any word as `reduction`, such as "MEAN"; there are three.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss<reduction="MEAN">(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1]], np.float32), "t": np.array([0], np.int64)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *reduction, id: SoftmaxCrossEntropyLoss/known-reduction}
  - &label
    id: NegativeLogLikelihoodLoss/label-in-range
    backend: onnxruntime
    when: any(classes < 0)
    reason: The losses count a negative label from the last class. A label that is not ignored must be at least 0.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1]], np.float32), "t": np.array([-1], np.int64)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *label, id: SoftmaxCrossEntropyLoss/label-in-range}
  - &weights
    id: NegativeLogLikelihoodLoss/one-weight-a-class
    backend: onnxruntime
    when: true
    reason: The losses do not check the shape of the weights. They accept one weight for two classes.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] t, float[] w) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1, 2]], np.float32), "t": np.array([0], np.int64), "w": np.array([1], np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *weights, id: SoftmaxCrossEntropyLoss/one-weight-a-class}
  - &labels
    id: NegativeLogLikelihoodLoss/one-label-a-sample
    backend: onnxruntime
    when: true
    reason: The losses do not check the shape of the labels. They accept one label for two samples.
    kind: symbolic
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1], [2]], np.float32), "t": np.array([0], np.int64)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - {<<: *labels, id: SoftmaxCrossEntropyLoss/one-label-a-sample}
  - id: SoftmaxCrossEntropyLoss/accepts-valid
    backend: onnxruntime
    when: scores.size == 0
    reason: SoftmaxCrossEntropyLoss fails in a Reshape for an empty batch; the sum of no losses is 0.
    raises: Fail
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = SoftmaxCrossEntropyLoss<reduction="sum">(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((0, 1), np.float32), "t": np.array([], np.int64)}
      ort.InferenceSession(model.SerializeToString()).run(None, feeds)
  - id: SoftmaxCrossEntropyLoss/values
    backend: onnxruntime
    when: T == "float64" and any(isnan(scores))
    reason: >-
      In float64, its LogSoftmax turns the neighbours of a NaN into numbers. For the scores [1, nan] and the label 0 the
      answer is NaN.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (double[] x, int64[] t) => (double[] y) {y = SoftmaxCrossEntropyLoss(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1, np.nan]], np.float64), "t": np.array([0], np.int64)}
      [y] = ort.InferenceSession(model.SerializeToString()).run(None, feeds)
      assert np.isnan(y), y
  - id: GroupNormalization/channels-divisible
    backend: onnxruntime
    when: X.size == 0
    reason: For an empty tensor, GroupNormalization accepts a number of groups that does not divide the channels.
    proof: |
      import numpy as np, onnx.parser, onnxruntime as ort
      graph = 'g (float[a, b, c, d] x, float s) => (float[] y) {y = GroupNormalization<num_groups=3>(x, s, s)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 0, 1), np.float32), "s": np.array(1, np.float32)}
      with np.testing.assert_raises(Exception):
          ort.InferenceSession(model.SerializeToString()).run(None, feeds)
