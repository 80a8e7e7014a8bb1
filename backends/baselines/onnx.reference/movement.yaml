versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Flatten/accepts-valid
    backend: onnx.reference
    when: 0 in input.shape[:axis]
    reason: Flatten raises when the outer extent is 0. For shape [0, 1] the answer has shape [0, 1].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Flatten", ["x"], ["y"])
      feeds = {"x": np.ones((0, 1), "f")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (0, 1)
  - id: Pad/accepts-valid
    backend: onnx.reference
    when: data.ndim == 0
    reason: Pad raises TypeError for a scalar, with its empty list of pads. The answer is the scalar.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Pad", ["x", "pads"], ["y"])
      feeds = {"x": np.ones((), "f"), "pads": np.zeros(0, "int64")}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y == 1
  - id: Slice/shape
    backend: onnx.reference
    when: any(step < 0 and start < 0 and end < 0 for _, start, end, step in spans)
    reason: >-
      A backward Slice that starts before the beginning is not clamped. For [1, 2, 3] with start -9, end -9 and step -1
      it gives []; the answer is [1].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Slice", ["x", "at", "at", "axes", "steps"], ["y"])
      feeds = {"x": np.float32([1, 2, 3]), "at": np.array([-9]), "axes": np.array([0]), "steps": np.array([-1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [1]
  - id: Trilu/accepts-valid
    backend: onnx.reference
    when: k is not None and abs(k.value) >= INT64_MAX - max(input.shape)
    reason: Trilu raises OverflowError for a k near the ends of int64. For [[1]] and k = -2**63 the answer is [[1]].
    raises: OverflowError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Trilu", ["x", "k"], ["y"])
      feeds = {"x": np.ones((1, 1), "f"), "k": np.array(-2**63)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [[1]]
  - id: DepthToSpace/known-mode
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
  - &axis
    id: Flatten/axis-in-range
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
  - {<<: *axis, id: Pad/axes-in-range}
  - {<<: *axis, id: Transpose/permutation}
  - &shapes
    id: Trilu/has-matrices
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
  - {<<: *shapes, id: Tile/one-for-each-axis}
  - {<<: *shapes, id: Slice/same-length}
  - <<: *shapes
    id: DepthToSpace/divisible
    when: input.size == 0
  - {<<: *shapes, id: Pad/one-constant}
  - <<: *shapes
    id: SpaceToDepth/divisible-height
    when: input.size == 0
  - <<: *shapes
    id: SpaceToDepth/divisible-width
    when: input.size == 0
  - &sizes
    id: Split/sums-to-extent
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
  - {<<: *sizes, id: Split/split-or-num-outputs}
  - {<<: *sizes, id: Reshape/at-least-minus-one}
  - {<<: *sizes, id: Split/has-outputs}
  - {<<: *sizes, id: Split/not-negative}
  - {<<: *sizes, id: Tile/not-negative}
  - id: Pad/accepts-valid
    backend: onnx.reference
    when: mode == "reflect" and (data.size == 0 or any(sum(margin) == 0 for margin in margins))
    reason: >-
      Pad in reflect mode raises if an axis is empty or cropped to nothing, although nothing is added to it. For [1] and
      pads [-1, 0] the answer is [].
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Pad", ["x", "pads"], ["y"], mode="reflect")
      feeds = {"x": np.ones(1, "f"), "pads": np.array([-1, 0])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.shape == (0,)
  - id: Range/shape
    backend: onnx.reference
    when: T == "int64" and abs(span) > 2**53
    reason: >-
      Range counts its elements in float64. From 0 to 2**62 + 1 in steps of 2**62 it gives [0]; the answer is [0,
      2**62].
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Range", ["start", "limit", "delta"], ["y"])
      feeds = {"start": np.array(0), "limit": np.array(2**62 + 1), "delta": np.array(2**62)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [0, 2**62]
  - id: Split/divisible
    backend: onnx.reference
    when: opset < 18
    reason: >-
      Before opset 18 Split leaves a shorter last part, as 18 does. It cuts [1, 2, 3] into two outputs; the parts must
      be of one size.
    proof: |
      import numpy as np, onnx.parser, onnx.reference
      model = onnx.parser.parse_model('<ir_version: 7, opset_import: ["": 13]> g (x) => (y, z) {y, z = Split(x)}')
      evaluator = onnx.reference.ReferenceEvaluator(model)
      with np.testing.assert_raises(Exception):
          evaluator.run(None, {"x": np.float32([1, 2, 3])})
