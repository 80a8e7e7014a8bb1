versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Gelu/values
    backend: onnx.reference
    when: T == "float64" and approximate == "none"
    reason: >-
      Erf computes in float32, whatever the dtype. For 1.0 in float64 it gives 0.8427007794; the answer is 0.8427007929.
    error: {absolute: 1.2e-07}
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Erf", ["x"], ["y"])
      feeds = {"x": np.ones(1)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[0] - 0.8427007929497148) < 1e-12
  - id: PRelu/values
    backend: onnx.reference
    when: T in FLOATS and any((X == 0) & ~isfinite(slope))
    reason: PRelu applies the slope to zero too. For 0 with a slope of inf it gives nan; the answer is 0.
    symptoms: [nan]
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("PRelu", ["x", "slope"], ["y"])
      feeds = {"x": np.float32([0]), "slope": np.float32([np.inf])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y[0] == 0
  - id: Gelu/known-approximation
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
  - id: PRelu/slope-broadcasts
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
