versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Erf/values
    backend: onnx.reference
    when: T == "float64"
    reason: >-
      Erf computes in float32, whatever the dtype. For 1.0 in float64 it gives 0.8427007794; the answer is 0.8427007929.
    error: {absolute: 3.0e-08}
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Erf", ["x"], ["y"])
      feeds = {"x": np.ones(1)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[0] - 0.8427007929497148) < 1e-12
  - id: Pow/values
    backend: onnx.reference
    when: T == "int64" and Y.dtype == "uint64" and any(abs(real) >= 2**53)
    reason: >-
      Pow of a signed base and a uint64 exponent goes through float64. For int64 2**53 + 1 to the power 1 it gives
      2**53.
    kind: wrong
    error: {relative: 1.0e-15}
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Pow", ["x", "e"], ["y"])
      feeds = {"x": np.array([2**53 + 1]), "e": np.uint64([1])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y.tolist() == [2**53 + 1]
  - id: Mod/known-fmod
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
  - id: Clip/scalar-bounds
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
