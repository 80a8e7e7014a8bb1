versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Constant/one-value
    backend: onnx.reference
    when: true
    reason: Constant takes one of several values, and raises AttributeError if there is none. Exactly one must be given.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Constant", [], ["y"], value_float=1.0, value_int=2)
      feeds = {}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: EyeLike/matrix
    backend: onnx.reference
    when: input.ndim == 1
    reason: EyeLike makes a square matrix of a vector; the input must have rank 2.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("EyeLike", ["x"], ["y"])
      feeds = {"x": np.ones(2, "f")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
