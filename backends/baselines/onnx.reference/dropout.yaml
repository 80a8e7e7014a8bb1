versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Dropout/ratio-in-range
    backend: onnx.reference
    when: true
    reason: Dropout accepts any ratio in training, such as -0.5; it must be at least 0 and below 1.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Dropout", ["x", "ratio", "training"], ["y"])
      feeds = {"x": np.ones(1, "f"), "ratio": np.array(-0.5), "training": np.array(True)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Dropout/one-mode
    backend: onnx.reference
    when: ratio is not None and all(ratio == 0)
    reason: Dropout does not look at training_mode if the ratio is 0, so it accepts two values.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Dropout", ["x", "ratio", "training"], ["y"])
      feeds = {"x": np.ones(1, "f"), "ratio": np.array(0.0), "training": np.array([True, False])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
