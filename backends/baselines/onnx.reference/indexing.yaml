versions: {onnx: ["1.24"]}
device: cpu
known:
  - &onehot
    id: OneHot/values
    backend: onnx.reference
    when: not integral(indices, depth)
    reason: >-
      OneHot does not cast float indices and depth to int64, as the standard demands. For the index 1.9 and depth 3 it
      gives [0, 0, 0]; the answer is [0, 1, 0].
    fails: 0.25
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("OneHot", ["i", "depth", "values"], ["y"])
      feeds = {"i": np.float32([1.9]), "depth": np.array(3), "values": np.float32([0, 1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [[0, 1, 0]]
  - <<: *onehot
    id: OneHot/shape
    when: not integral(depth)
  - id: OneHot/accepts-valid
    backend: onnx.reference
    when: depth.ndim == 1
    reason: >-
      OneHot raises TypeError for a depth of shape [1], which the standard allows. For the index 1 and depth [2] the
      answer is [0, 1].
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("OneHot", ["i", "depth", "values"], ["y"])
      feeds = {"i": np.array([1]), "depth": np.array([2]), "values": np.float32([0, 1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [[0, 1]]
  - &attribute
    id: ScatterND/known-reduction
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
  - {<<: *attribute, id: ScatterElements/known-reduction}
  - &axis
    id: GatherElements/axis-in-range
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
  - <<: *axis
    id: Gather/axis-in-range
    when: data.ndim == 0 or axis == INT32_MIN
  - <<: *axis
    id: Compress/axis-in-range
    when: input.ndim == 0 or axis == INT32_MIN
  - {<<: *axis, id: GatherND/batch-dims-in-range}
  - {<<: *axis, id: OneHot/axis-in-range}
  - <<: *axis
    id: TopK/axis-in-range
    when: axis < 0
  - {<<: *axis, id: ScatterElements/axis-in-range}
  - &shapes
    id: Compress/has-a-dimension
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
  - {<<: *shapes, id: ScatterND/updates-shape}
  - {<<: *shapes, id: GatherElements/same-rank}
  - {<<: *shapes, id: GatherElements/within-other-axes}
  - {<<: *shapes, id: GatherND/same-batch}
  - {<<: *shapes, id: GatherND/tuple-length}
  - {<<: *shapes, id: OneHot/two-values}
  - {<<: *shapes, id: ScatterElements/same-rank}
  - {<<: *shapes, id: ScatterElements/updates-shape}
  - {<<: *shapes, id: ScatterND/has-a-dimension}
  - {<<: *shapes, id: ScatterND/tuple-length}
  - {<<: *shapes, id: TopK/one-count}
  - &sizes
    id: OneHot/depth-not-negative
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
  - <<: *sizes
    id: TopK/count-in-range
    when: X.size == 0
  - id: Gather/index-in-range
    backend: onnx.reference
    when: data.size == 0
    reason: >-
      Gather accepts an index out of range if the result is empty. For data of shape [0, 1] and the index 6 along axis 1
      it gives [], where the standard demands an error.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Gather", ["x", "i"], ["y"], axis=1)
      feeds = {"x": np.ones((0, 1), "f"), "i": np.array(6)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - &vast
    id: TopK/count-in-range
    backend: onnx.reference
    when: any(K > 2**20)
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
  - {<<: *vast, id: TopK/crash}
  - {<<: *vast, id: TopK/hang}
  - id: OneHot/values
    backend: onnx.reference
    when: depth.value > 2048 and "float16" in (indices.dtype, depth.dtype)
    reason: >-
      OneHot adds the depth to a negative float16 index in float16. For the index -1 and depth 4,096 it marks no class,
      or the wrong one; the answer is the last. It goes with the missing cast of float indices.
    kind: repeat
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("OneHot", ["i", "depth", "values"], ["y"])
      feeds = {"i": np.float16([-1]), "depth": np.array(4096, np.float16), "values": np.float32([0, 1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0].nonzero()[0].tolist() == [4095]
