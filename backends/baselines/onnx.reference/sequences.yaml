versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: TensorScatter/axis-in-range
    backend: onnx.reference
    when: true
    reason: TensorScatter takes axis modulo the rank. For rank 3 it accepts axis 4.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("TensorScatter", ["cache", "update"], ["y"], axis=4)
      feeds = {"cache": np.ones((1, 1, 1), "f"), "update": np.ones((1, 1, 1), "f")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 24}).run(None, feeds)
  - id: TensorScatter/one-for-each-sample
    backend: onnx.reference
    when: write_indices.size > past_cache.shape[0] or update.size == 0
    reason: TensorScatter does not count its write indices. For one sample it accepts two.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("TensorScatter", ["cache", "update", "at"], ["y"])
      feeds = {"cache": np.ones((1, 1, 1), "f"), "update": np.ones((1, 1, 1), "f"), "at": np.array([0, 0])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 24}).run(None, feeds)
  - id: ReverseSequence/first-two-axes
    backend: onnx.reference
    when: true
    reason: ReverseSequence checks neither its axes nor its shapes. It accepts 0 as both batch_axis and time_axis.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReverseSequence", ["x", "n"], ["y"], batch_axis=0, time_axis=0)
      feeds = {"x": np.ones((1, 1), "f"), "n": np.array([1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: ReverseSequence/one-for-each-sequence
    backend: onnx.reference
    when: true
    reason: ReverseSequence does not count its lengths. For two sequences it accepts one.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReverseSequence", ["x", "n"], ["y"])
      feeds = {"x": np.ones((1, 2), "f"), "n": np.array([1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: ReverseSequence/two-dimensions
    backend: onnx.reference
    when: not any(sequence_lens)
    reason: ReverseSequence accepts a tensor of any rank if it has nothing to reverse; the rank must be at least 2.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("ReverseSequence", ["x", "n"], ["y"])
      feeds = {"x": np.ones(1, "f"), "n": np.zeros(0, "int64")}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
