versions: {onnx: ["1.24"]}
device: cpu
known:
  - &narrow
    id: Softmax/values
    backend: onnx.reference
    when: bits(T) == 16 and input.shape[axis] > 2
    reason: >-
      Sums accumulate in the input's 16-bit type. ReduceSum of 1,025 ones in bfloat16 gives 256; the answer is 1,024.
      The standard names no accumulator: the suite asks for float32.
    kind: accuracy
    fails: 0.05
    proof: |
      import ml_dtypes, numpy as np, onnx.reference
      node = onnx.helper.make_node("ReduceSum", ["x"], ["y"])
      feeds = {"x": np.ones(1025, ml_dtypes.bfloat16)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 1024
  - <<: *narrow
    id: AveragePool/values
    fails: 0.1
    when: T == "bfloat16" and prod(kernel) > 2
  - <<: *narrow
    id: GlobalAveragePool/values
    fails: 0.15
    when: T == "bfloat16" and terms > 2
  - id: AveragePool/accepts-valid
    backend: onnx.reference
    when: ceil_mode and auto_pad != "NOTSET"
    reason: >-
      AveragePool refuses ceil_mode together with auto_pad, although the standard gives the formulas. For [1, 2], a
      kernel of 2 and VALID the answer is [1.5].
    raises: AssertionError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AveragePool", ["x"], ["y"], kernel_shape=[2], auto_pad="VALID", ceil_mode=1)
      feeds = {"x": np.float32([[[1, 2]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.item() == 1.5
  - id: AveragePool/values
    backend: onnx.reference
    when: not count_include_pad and any(isnan(X))
    reason: >-
      AveragePool marks its padding with NaN, and so skips every NaN of the input. For [1, nan] and a kernel of 2 it
      gives 1; the answer is nan.
    fails: 0.4
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AveragePool", ["x"], ["y"], kernel_shape=[2])
      feeds = {"x": np.float32([[[1, np.nan]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert np.isnan(y).all()
  - id: AveragePool/values
    backend: onnx.reference
    when: ceil_mode and max(strides or [1]) > 2 and any(window_sizes(slides, padded=True) < prod(kernel))
    reason: >-
      With ceil_mode, AveragePool puts half of the overhang before the input, which shifts every window. For [1, 2, 3,
      4] with a kernel and stride of 3 it gives [1.5, 3.5]; the answer is [2, 4].
    fails: 0.3
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AveragePool", ["x"], ["y"], kernel_shape=[3], strides=[3], ceil_mode=1)
      feeds = {"x": np.float32([[[1, 2, 3, 4]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.ravel().tolist() == [2, 4]
  - id: GlobalAveragePool/accepts-valid
    backend: onnx.reference
    when: X.size == 0
    reason: >-
      GlobalAveragePool raises ZeroDivisionError for an empty batch or no channels. For shape [0, 1, 1] the answer has
      shape [0, 1, 1].
    raises: ZeroDivisionError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GlobalAveragePool", ["x"], ["y"])
      feeds = {"x": np.ones((0, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (0, 1, 1)
  - id: ConvTranspose/accepts-valid
    backend: onnx.reference
    when: group > 1 and maps != X.shape[1]
    reason: >-
      A grouped ConvTranspose cuts the weights by output channels, not input channels, and raises unless there are as
      many of each. For X of shape [1, 2, 1], W of [2, 2, 1] and 2 groups the answer has shape [1, 4, 1].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ConvTranspose", ["x", "w"], ["y"], group=2)
      feeds = {"x": np.ones((1, 2, 1), "f"), "w": np.ones((2, 2, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (1, 4, 1)
  - id: ConvTranspose/values
    backend: onnx.reference
    when: group > 1 and B is not None
    reason: >-
      A grouped ConvTranspose adds the first group's bias to every group. For zeros, 2 groups and the bias [1, 2] it
      gives [1, 1]; the answer is [1, 2].
    fails: 0.3
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ConvTranspose", ["x", "w", "b"], ["y"], group=2)
      feeds = {"x": np.zeros((1, 2, 1)), "w": np.zeros((2, 1, 1)), "b": np.array([1.0, 2.0])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.ravel().tolist() == [1, 2]
  - id: ConvTranspose/accepts-valid
    backend: onnx.reference
    when: X.shape[0] == 0 or maps == 0
    reason: >-
      ConvTranspose raises for an empty batch or no output channels. For X of shape [0, 1, 1] and W of [1, 1, 1] the
      answer has shape [0, 1, 1].
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ConvTranspose", ["x", "w"], ["y"])
      feeds = {"x": np.ones((0, 1, 1), "f"), "w": np.ones((1, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (0, 1, 1)
  - &ctshape
    id: ConvTranspose/accepts-valid
    backend: onnx.reference
    when: output_shape and "SAME" not in auto_pad
    reason: >-
      ConvTranspose does not derive the pads from output_shape unless auto_pad is SAME_UPPER or SAME_LOWER. For [1, 2,
      3], the kernel [1] and output_shape [1] it raises; the answer is [2].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ConvTranspose", ["x", "w"], ["y"], output_shape=[1])
      feeds = {"x": np.float32([[[1, 2, 3]]]), "w": np.ones((1, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.ravel().tolist() == [2]
  - {<<: *ctshape, id: ConvTranspose/values, fails: 0.05}
  - id: MaxPool/values
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and (prod(X.shape[:2]) > 1 or rank > 1)
    reason: >-
      With strides and dilations of 1, MaxPool's Indices are wrong. For [[[1, 2]], [[3, 4]]] and a kernel of 2 it gives
      [1, 1]; the answer is [1, 3].
    fails: 0.45
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y", "i"], kernel_shape=[2])
      feeds = {"x": np.float32([[[1, 2]], [[3, 4]]])}
      [y, i] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert i.ravel().tolist() == [1, 3]
  - &same
    id: MaxPool/accepts-valid
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and rank != 2 and ("SAME" in auto_pad or any(pads or []))
    reason: >-
      With strides and dilations of 1, MaxPool pads as if every input had two spatial axes. For [1], a kernel of 2 and
      SAME_UPPER it raises IndexError; the answer is [1].
    raises: IndexError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2], auto_pad="SAME_UPPER")
      feeds = {"x": np.ones((1, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.item() == 1
  - {<<: *same, id: MaxPool/shape}
  - {<<: *same, id: MaxPool/values, fails: 0.05}
  - &order
    id: MaxPool/shape
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and rank == 2 and pads and pads[1] != pads[2]
    reason: >-
      With strides and dilations of 1, MaxPool reads pads as top, bottom, left, right. For shape [1, 1, 2, 2], a 2 x 2
      kernel and pads [0, 1, 0, 0] it gives shape [1, 1, 2, 1]; the answer is [1, 1, 1, 2].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2, 2], pads=[0, 1, 0, 0])
      feeds = {"x": np.ones((1, 1, 2, 2), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (1, 1, 1, 2)
  - {<<: *order, id: MaxPool/accepts-valid}
  - id: MaxPool/accepts-valid
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and rank == 2 and T not in FLOATS
    reason: >-
      With strides and dilations of 1, MaxPool pads with NaN, which an integer cannot hold. For [[1]] in int8, a 2 x 2
      kernel and SAME_UPPER it raises; the answer is [[1]].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2, 2], auto_pad="SAME_UPPER")
      feeds = {"x": np.ones((1, 1, 1, 1), "int8")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.item() == 1
  - id: MaxPool/accepts-valid
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and any(isnan(X))
    reason: >-
      With strides and dilations of 1, MaxPool raises if a window holds only NaN. For [1, nan] and a kernel of 1 the
      answer starts with 1.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[1])
      feeds = {"x": np.float32([[[1, np.nan]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0, 0, 0] == 1
  - &lower
    id: MaxPool/shape
    backend: onnx.reference
    when: auto_pad == "SAME_LOWER" and max([1, *(strides or []), *(dilations or [])]) > 1
    reason: >-
      With a stride or dilation above 1, MaxPool rounds the extents of SAME_LOWER down and pads as for SAME_UPPER. For
      [1] with a kernel and stride of 2 it gives []; the answer is [1].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2], strides=[2], auto_pad="SAME_LOWER")
      feeds = {"x": np.ones((1, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.ravel().tolist() == [1]
  - {<<: *lower, id: MaxPool/values, fails: 0.15}
  - <<: *lower
    id: MaxPool/accepts-valid
    when: auto_pad == "SAME_LOWER" and max(dilations or [1]) > 1 and T in ("bfloat16", "int8", "uint8")
  - id: QuantizeLinear/values
    backend: onnx.reference
    when: any(abs(wide / spread) >= min(highest(working), 2**31 - 2**24))
    reason: >-
      QuantizeLinear converts to int32 before it saturates. For 3e9 and a scale of 1 it gives 0 on x86; the answer is
      255.
    fails: 0.4
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("QuantizeLinear", ["x", "scale"], ["y"])
      feeds = {"x": np.float32([3e9]), "scale": np.ones((), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 255
  - &attribute
    id: Conv/known-auto-pad
    backend: onnx.reference
    when: true
    reason: >-
      Unknown values of an attribute are taken for a default, not rejected. ScatterND with reduction "sum" overwrites:
      for [1] and the update 2 it gives [2].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ScatterND", ["x", "i", "u"], ["y"], reduction="sum")
      feeds = {"x": np.float32([1]), "i": np.array([[0]]), "u": np.float32([2])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *attribute, id: ConvTranspose/known-auto-pad}
  - {<<: *attribute, id: MaxPool/known-auto-pad}
  - {<<: *attribute, id: AveragePool/known-auto-pad}
  - &axis
    id: RMSNormalization/axis-in-range
    backend: onnx.reference
    when: true
    reason: >-
      An axis outside the accepted range is wrapped or clamped, not rejected. GatherElements of [1] along axis 1 gives
      [1].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GatherElements", ["x", "i"], ["y"], axis=1)
      feeds = {"x": np.float32([1]), "i": np.array([0])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *axis, id: LayerNormalization/axis-in-range}
  - <<: *axis
    id: Softmax/axis-in-range
    when: input.ndim == 0 or input.size == 0
  - <<: *axis
    id: LogSoftmax/axis-in-range
    when: input.ndim == 0 or input.size == 0
  - &shapes
    id: BatchNormalization/parameter-shapes
    backend: onnx.reference
    when: true
    reason: >-
      Ranks and shapes that the standard forbids are not checked, so NumPy broadcasts or ignores them. PRelu of shape
      [1] with a slope of shape [2] gives shape [2].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("PRelu", ["x", "slope"], ["y"])
      feeds = {"x": np.ones(1, "f"), "slope": np.ones(2, "f")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *shapes, id: DequantizeLinear/scale-shape}
  - {<<: *shapes, id: DequantizeLinear/zero-point-shape}
  - {<<: *shapes, id: QuantizeLinear/scale-shape}
  - {<<: *shapes, id: QuantizeLinear/zero-point-shape}
  - {<<: *shapes, id: Gemm/matrices}
  - {<<: *shapes, id: InstanceNormalization/bias-shape}
  - {<<: *shapes, id: InstanceNormalization/scale-shape}
  - {<<: *shapes, id: LayerNormalization/scale-broadcasts}
  - {<<: *shapes, id: MatMul/has-a-dimension}
  - {<<: *shapes, id: AveragePool/has-a-spatial-axis}
  - {<<: *shapes, id: BatchNormalization/has-a-dimension}
  - {<<: *shapes, id: Conv/same-rank}
  - {<<: *shapes, id: Conv/bias-shape}
  - {<<: *shapes, id: ConvTranspose/same-rank}
  - {<<: *shapes, id: ConvTranspose/bias-shape}
  - <<: *shapes
    id: Gemm/broadcastable
    when: beta == 0
  - {<<: *shapes, id: GlobalAveragePool/has-channels}
  - {<<: *shapes, id: InstanceNormalization/has-channels}
  - {<<: *shapes, id: LayerNormalization/bias-broadcasts}
  - {<<: *shapes, id: RMSNormalization/scale-broadcasts}
  - &sizes
    id: MaxPool/kernel-shape
    backend: onnx.reference
    when: true
    reason: >-
      Sizes, strides and pads are not checked against their limits. Split of [1, 2, 3] into the sizes [1, 1] drops the
      3, where it must be rejected.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Split", ["x", "sizes"], ["a", "b"])
      feeds = {"x": np.float32([1, 2, 3]), "sizes": np.array([1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *sizes, id: MaxPool/strides}
  - {<<: *sizes, id: AveragePool/kernel-shape}
  - {<<: *sizes, id: AveragePool/strides}
  - {<<: *sizes, id: AveragePool/dilations}
  - {<<: *sizes, id: AveragePool/pads}
  - {<<: *sizes, id: AveragePool/pads-or-auto-pad}
  - {<<: *sizes, id: Conv/strides}
  - {<<: *sizes, id: Conv/dilations}
  - {<<: *sizes, id: Conv/pads-or-auto-pad}
  - {<<: *sizes, id: Conv/kernel-of-w}
  - {<<: *sizes, id: ConvTranspose/kernel-shape}
  - {<<: *sizes, id: ConvTranspose/strides}
  - {<<: *sizes, id: ConvTranspose/dilations}
  - {<<: *sizes, id: ConvTranspose/pads}
  - {<<: *sizes, id: ConvTranspose/pads-or-auto-pad}
  - {<<: *sizes, id: ConvTranspose/kernel-of-w}
  - {<<: *sizes, id: MaxPool/dilations}
  - {<<: *sizes, id: Conv/pads}
  - {<<: *sizes, id: MaxPool/pads}
  - {<<: *sizes, id: Conv/kernel-shape}
  - {<<: *sizes, id: ConvTranspose/output-padding}
  - {<<: *sizes, id: MaxPool/pads-or-auto-pad}
  - id: Gemm/values
    backend: onnx.reference
    when: T in ("int64", "uint64") and any(abs(alpha) * product + addend >= 2**53)
    reason: Gemm of integers scales by alpha and beta in float64. For int64 [[1]] times [[2**53 + 1]] it gives 2**53.
    fails: 0.15
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Gemm", ["a", "b"], ["y"])
      feeds = {"a": np.array([[1]]), "b": np.array([[2**53 + 1]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.item() == 2**53 + 1
  - id: MaxPool/shape
    backend: onnx.reference
    when: max([1, *(strides or []), *(dilations or [])]) == 1 and rank == 2 and ceil_mode and any(pads or [])
    reason: >-
      With strides and dilations of 1 and ceil_mode, MaxPool counts 2-D pads twice. For shape [1, 1, 1, 1], a 2 x 2
      kernel and pads [0, 1, 1, 0] it gives shape [1, 1, 2, 2]; the answer is [1, 1, 1, 1].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2, 2], pads=[0, 1, 1, 0], ceil_mode=1)
      feeds = {"x": np.ones((1, 1, 1, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (1, 1, 1, 1)
  - &blocks
    id: DequantizeLinear/accepts-valid
    backend: onnx.reference
    when: block_size > 2**20
    reason: >-
      Blocked quantisation repeats each scale block_size times before it looks at x. For x of shape [2, 1] and a
      block_size of 2**31 - 1 it asks for 16 GiB.
    kind: ours
    proof: |
      import tracemalloc, numpy as np, onnx.reference
      node = onnx.helper.make_node("DequantizeLinear", ["x", "scale"], ["y"], block_size=2**24)
      feeds = {"x": np.ones((2, 1), "int8"), "scale": np.ones((2, 1), "f")}
      tracemalloc.start()
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      peak = tracemalloc.get_traced_memory()[1]
      tracemalloc.stop()
      assert peak < 2**24
  - {<<: *blocks, id: DequantizeLinear/crash}
  - {<<: *blocks, id: DequantizeLinear/hang}
  - {<<: *blocks, id: QuantizeLinear/accepts-valid}
  - {<<: *blocks, id: QuantizeLinear/crash}
  - {<<: *blocks, id: QuantizeLinear/hang}
  - &vast
    id: Conv/crash
    backend: onnx.reference
    when: any(abs(n) > 2**20 for n in [*settings, *(kernel_shape or [])])
    reason: >-
      An invalid count or size is allocated before it is checked. TopK of one element with K = 2**32 + 2 asks for 32
      GiB, where it must be rejected.
    proof: |
      import tracemalloc, numpy as np, onnx.reference
      node = onnx.helper.make_node("TopK", ["x", "k"], ["y", "i"])
      feeds = {"x": np.ones(1, "f"), "k": np.array([2**24])}
      tracemalloc.start()
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      peak = tracemalloc.get_traced_memory()[1]
      tracemalloc.stop()
      assert peak < 2**24
  - {<<: *vast, id: Conv/hang}
  - <<: *vast
    id: ConvTranspose/crash
    when: any(abs(n) > 2**20 for n in [*settings, *(kernel_shape or []), *extras, *(output_shape or [])])
  - <<: *vast
    id: ConvTranspose/hang
    when: any(abs(n) > 2**20 for n in [*settings, *(kernel_shape or []), *extras, *(output_shape or [])])
  - {<<: *vast, id: MaxPool/crash}
  - {<<: *vast, id: MaxPool/hang}
  - {<<: *vast, id: AveragePool/crash}
  - {<<: *vast, id: AveragePool/hang}
  - {<<: *vast, id: LpPool/crash}
  - {<<: *vast, id: LpPool/hang}
  - id: MaxPool/accepts-valid
    backend: onnx.reference
    when: T in ("bfloat16", "int8", "uint8") and rank != 2 and any(vacant)
    reason: >-
      MaxPool raises TypeError in bfloat16 and integers if a dilated window holds only padding. For [1] in int8, a
      kernel and dilation of 2 and SAME_UPPER the answer has shape [1, 1, 1], as it has in float32.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MaxPool", ["x"], ["y"], kernel_shape=[2], dilations=[2], auto_pad="SAME_UPPER")
      feeds = {"x": np.ones((1, 1, 1), "int8")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (1, 1, 1)
  - &dot
    id: MatMul/values
    backend: onnx.reference
    when: T in FLOATS and any(x.size == 1 and all(x == 0) and not all(isfinite(y)) for x, y in ((A, B), (B, A)))
    reason: >-
      A product with a single zero skips the other operand, and so loses its NaN and infinities. MatMul of [[nan], [2]]
      and [0] gives [0, 0]; the answer is [nan, 0].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("MatMul", ["a", "b"], ["y"])
      feeds = {"a": np.array([[np.nan], [2]]), "b": np.zeros(1)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert np.isnan(y[0])
  - {<<: *dot, id: Gemm/values}
  - &far_axis
    id: LayerNormalization/crash
    backend: onnx.reference
    when: axis < -2**20
    reason: >-
      The normalisations build a list as long as a negative axis is far, before anything checks it. For [[1]] and an
      axis of -2**31 that takes 16 GiB, where the call must be rejected.
    kind: unchecked
    proof: |
      import contextlib, tracemalloc, numpy as np, onnx.reference
      node = onnx.helper.make_node("LayerNormalization", ["x", "scale"], ["y"], axis=-2**22)
      feeds = {"x": np.ones((1, 1), "f"), "scale": np.ones(1, "f")}
      tracemalloc.start()
      with contextlib.suppress(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert tracemalloc.get_traced_memory()[1] < 2**24
  - {<<: *far_axis, id: LayerNormalization/hang}
  - {<<: *far_axis, id: RMSNormalization/crash}
  - {<<: *far_axis, id: RMSNormalization/hang}
  - id: BatchNormalization/values
    backend: onnx.reference
    when: training_mode == 1 and bits(T) == 16
    reason: >-
      In training, 16-bit statistics are added up in 16 bits, where the standard asks for float. For 4,096 rows of ones
      in bfloat16, the running mean falls from 1 to 0.9; the answer is 1.
    kind: accuracy
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("BatchNormalization", list("xsbmv"), list("yuw"), training_mode=1)
      half = onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.BFLOAT16)
      feeds = {"x": np.ones((4096, 2), half)} | dict.fromkeys("sbmv", np.ones(2, half))
      assert abs(onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)[1][0] - 1) < 0.01
  - id: BatchNormalization/dtype
    backend: onnx.reference
    when: training_mode == 1 and input_mean.dtype != T
    reason: In training, the running statistics get the dtype of X; the standard gives them that of input_mean.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("BatchNormalization", list("xsbmv"), list("yuw"), training_mode=1)
      feeds = {"x": np.ones((2, 2), "f")} | dict.fromkeys("sb", np.ones(2, "f")) | dict.fromkeys("mv", np.ones(2))
      assert onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)[1].dtype == np.float64
  - id: BatchNormalization/accepts-valid
    backend: onnx.reference
    when: training_mode == 1 and X.ndim == 1
    reason: In training, a vector raises IndexError; the standard takes it for one channel.
    raises: IndexError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("BatchNormalization", list("xsbmv"), list("yuw"), training_mode=1)
      feeds = {"x": np.ones(2, "f")} | dict.fromkeys("sbmv", np.ones(1, "f"))
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: BatchNormalization/values
    backend: onnx.reference
    when: opset < 14
    reason: >-
      At opset 13, BatchNormalization mixes the batch's own statistics into those that it is given, also in inference.
      For 1 with a mean of 5 and a variance of 4 it gives -1.897; the answer is -2.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (x, s, b, m, v) => (y) {y = BatchNormalization(x, s, b, m, v)}'
      model = onnx.parser.parse_model('<ir_version: 7, opset_import: ["": 13]>' + graph)
      feeds = dict(zip("sbmv", np.float32([[1], [0], [5], [4]]))) | {"x": np.float32([[1]])}
      [y] = onnx.reference.ReferenceEvaluator(model).run(None, feeds)
      assert abs(y + 2) < 1e-4, y
  - id: BatchNormalization/accepts-valid
    backend: onnx.reference
    when: opset < 14 and X.ndim == 1
    reason: >-
      At opset 13, a vector raises IndexError; the standard takes it for one channel. It goes with the refusal in
      training.
    kind: repeat
    raises: IndexError
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      graph = 'g (x, s, b, m, v) => (y) {y = BatchNormalization(x, s, b, m, v)}'
      model = onnx.parser.parse_model('<ir_version: 7, opset_import: ["": 13]>' + graph)
      onnx.reference.ReferenceEvaluator(model).run(None, dict.fromkeys("xsbmv", np.float32([1])))
