versions: {onnx: ["1.24"]}
device: cpu
known:
  - &no-channels
    id: GlobalMaxPool/has-channels
    backend: onnx.reference
    when: true
    reason: The global pools accept a tensor with no channel axis.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = GlobalMaxPool(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([1, 2], np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *no-channels, id: GlobalLpPool/has-channels}
  - id: GroupNormalization/values
    backend: onnx.reference
    when: not all((level < 2 * sigma) & isfinite(sigma))
    reason: >-
      GroupNormalization takes the variance in one pass, as ONNX's function body does, and loses it beside a large mean.
      For [4096, 4097] in float32 the answer is [-1, 1].
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[4096, 4097]]], np.float32), "s": np.array([1], np.float32)}
      feeds |= {"b": np.array([0], np.float32)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert np.allclose(y, [-1, 1], atol=0.01), y
  - &parameters
    id: GroupNormalization/scale-shape
    backend: onnx.reference
    when: true
    reason: >-
      GroupNormalization reshapes and broadcasts its scale and bias. It accepts one value for two channels; there must
      be two.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 2, 1), np.float32), "s": np.array([1], np.float32), "b": np.array([0], np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *parameters, id: GroupNormalization/bias-shape}
  - id: GroupNormalization/positive-groups
    backend: onnx.reference
    when: true
    reason: >-
      GroupNormalization does not check that num_groups is positive. With 0 it gives a result for one channel, which
      cannot be split into no groups.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=0>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.float32), "s": np.array([1], np.float32), "b": np.array([0], np.float32)}
      with np.errstate(all="ignore"), np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: GroupNormalization/accepts-valid
    backend: onnx.reference
    when: X.size == 0
    reason: GroupNormalization fails in a Reshape for an empty batch; the answer is empty.
    raises: ValueError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, float[] s, float[] b) => (float[] y) {y = GroupNormalization<num_groups=1>(x, s, b)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((0, 1, 1), np.float32), "s": np.array([1], np.float32), "b": np.array([0], np.float32)}
      onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - &narrow
    id: GroupNormalization/values
    backend: onnx.reference
    when: stash_type in (10, 16) or opset < 21 and bits(T) == 16
    reason: >-
      Powers and sums are held in 16 bits. In float16, LpPool of [176] with a p of 3 gives infinity; the answer is 176.
      The standard names no accumulator: the suite asks for float32.
    kind: accuracy
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float16[] x) => (float16[] y) {y = LpPool<kernel_shape=[1], p=3>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[176]]], np.float16)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert y.item() == 176, y
  - <<: *narrow
    id: MeanVarianceNormalization/values
    when: bits(T) == 16 and opset < 29
  - <<: *narrow
    id: LpPool/values
    when: bits(T) == 16
  - id: LpNormalization/order
    backend: onnx.reference
    when: true
    reason: LpNormalization accepts any p; the standard has only 1 and 2.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpNormalization<p=3>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([1], np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: LpNormalization/axis-in-range
    backend: onnx.reference
    when: input.ndim == 0
    reason: LpNormalization accepts a scalar, which has no axis.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpNormalization(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array(1, np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: LRN/positive-size
    backend: onnx.reference
    when: size <= 0
    reason: LRN accepts a negative size, and a size of 0.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LRN<size=-4>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((1, 1, 1), np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: LpPool/accepts-valid
    backend: onnx.reference
    when: ceil_mode and auto_pad != "NOTSET"
    reason: >-
      LpPool refuses ceil_mode together with auto_pad, although the standard gives the formulas. It goes with
      AveragePool's refusal.
    kind: repeat
    raises: AssertionError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[1], auto_pad="VALID", ceil_mode=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1]]], np.float32)}
      onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - id: LpPool/values
    backend: onnx.reference
    when: any(isnan(X))
    reason: >-
      LpPool marks its padding with NaN, and so skips every NaN of the input. For [1, nan] it gives 1.414; the answer is
      NaN. It goes with AveragePool's padding.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[2]>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1, np.nan]]], np.float32)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert np.isnan(y).all(), y
  - id: LpPool/values
    backend: onnx.reference
    when: ceil_mode and any(window_sizes(slides, padded=True) < prod(kernel))
    reason: >-
      With ceil_mode, LpPool shifts its windows, and scales up one that overhangs. For [1, 2, 3, 4], a p of 1, and a
      kernel and stride of 3, the answer is [6, 4]. It goes with AveragePool's shift.
    kind: repeat
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[3], strides=[3], ceil_mode=1, p=1>(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1, 2, 3, 4]]], np.float32)}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert np.allclose(y, [6, 4]), y
  - &unchecked
    id: LpPool/known-auto-pad
    backend: onnx.reference
    when: true
    reason: LpPool does not check its attributes. It accepts an auto_pad of "notset", and lists of the wrong length.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x) => (float[] y) {y = LpPool<kernel_shape=[1], auto_pad="notset">(x)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[[1]]], np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *unchecked, id: LpPool/pads-or-auto-pad}
  - {<<: *unchecked, id: LpPool/kernel-shape}
  - {<<: *unchecked, id: LpPool/strides}
  - {<<: *unchecked, id: LpPool/dilations}
  - {<<: *unchecked, id: LpPool/pads}
  - {<<: *unchecked, id: LpPool/has-a-spatial-axis}
  - &reduction
    id: NegativeLogLikelihoodLoss/known-reduction
    backend: onnx.reference
    when: true
    reason: The losses accept any word as `reduction`, such as "MEAN"; there are three.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss<reduction="MEAN">(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1]], np.float32), "t": np.array([0], np.int64)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *reduction, id: SoftmaxCrossEntropyLoss/known-reduction}
  - &label
    id: NegativeLogLikelihoodLoss/label-in-range
    backend: onnx.reference
    when: any(classes < 0)
    reason: The losses count a negative label from the last class. A label that is not ignored must be at least 0.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1]], np.float32), "t": np.array([-1], np.int64)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *label, id: SoftmaxCrossEntropyLoss/label-in-range}
  - &weights
    id: NegativeLogLikelihoodLoss/one-weight-a-class
    backend: onnx.reference
    when: true
    reason: The losses do not check the shape of the weights. They accept one weight for two classes.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] t, float[] w) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t, w)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1, 2]], np.float32), "t": np.array([0], np.int64), "w": np.array([1], np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *weights, id: SoftmaxCrossEntropyLoss/one-weight-a-class}
  - &labels
    id: NegativeLogLikelihoodLoss/one-label-a-sample
    backend: onnx.reference
    when: true
    reason: >-
      The losses do not check the shape of the labels. They accept labels of shape [1, 1] for scores of shape [1, 1].
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.array([[1]], np.float32), "t": np.array([[0]], np.int64)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - {<<: *labels, id: SoftmaxCrossEntropyLoss/one-label-a-sample}
  - &empty
    id: NegativeLogLikelihoodLoss/accepts-valid
    backend: onnx.reference
    when: input.size == 0
    reason: The losses fail in a reshape for an empty batch; the sum of no losses is 0.
    raises: ValueError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (float[] x, int64[] t) => (float[] y) {y = NegativeLogLikelihoodLoss<reduction="sum">(x, t)}'
      model = onnx.parser.parse_model('<ir_version: 11, opset_import: ["": 23]>' + graph)
      feeds = {"x": np.ones((0, 1), np.float32), "t": np.array([], np.int64)}
      onnx.reference.ReferenceEvaluator(model).run(None, feeds)
  - <<: *empty
    id: SoftmaxCrossEntropyLoss/accepts-valid
    when: scores.size == 0
