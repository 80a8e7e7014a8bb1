versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Unique/boolean-flag
    backend: onnx.reference
    when: true
    reason: Unique accepts sorted=2; it must be 0 or 1.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Unique", ["x"], ["y"], sorted=2)
      feeds = {"x": np.ones(1, "f")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
