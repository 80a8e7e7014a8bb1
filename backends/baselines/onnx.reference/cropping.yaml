versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: CenterCropPad/one-for-each-axis
    backend: onnx.reference
    when: true
    reason: >-
      CenterCropPad pairs shape with the axes as far as both go. For a matrix and shape [2] it pads the first axis.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("CenterCropPad", ["x", "shape"], ["y"])
      feeds = {"x": np.ones((1, 1), "f"), "shape": np.array([2])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
