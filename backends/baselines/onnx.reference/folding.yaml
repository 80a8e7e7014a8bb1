versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Col2Im/accepts-valid
    backend: onnx.reference
    when: input.size == 0
    reason: >-
      Col2Im raises TypeError if there is no sample or no channel. For shape [0, 1, 1] and a 1 x 1 image the answer has
      shape [0, 1, 1, 1].
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"])
      feeds = {"x": np.ones((0, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1])}
      onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Col2Im/three-dimensions
    backend: onnx.reference
    when: input.ndim > 3
    reason: Col2Im accepts further axes of extent 1; its input must have rank 3.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"])
      feeds = {"x": np.ones((1, 1, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Col2Im/strides
    backend: onnx.reference
    when: len(strides) > rank
    reason: Col2Im ignores strides beyond its axes. For two axes it accepts three.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"], strides=[1, 1, 1])
      feeds = {"x": np.ones((1, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Col2Im/dilations
    backend: onnx.reference
    when: len(dilations) >= rank
    reason: Col2Im checks neither the number of its dilations nor their signs. For two axes it accepts three.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"], dilations=[1, 1, 1])
      feeds = {"x": np.ones((1, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Col2Im/pads
    backend: onnx.reference
    when: true
    reason: Col2Im does not check its pads. For two axes it accepts five.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"], pads=[0] * 5)
      feeds = {"x": np.ones((1, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Col2Im/block-shape
    backend: onnx.reference
    when: block_shape.size != rank
    reason: Col2Im accepts a block_shape with more axes than the image has.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Col2Im", ["x", "image", "block"], ["y"])
      feeds = {"x": np.ones((1, 1, 1), "f"), "image": np.array([1, 1]), "block": np.array([1, 1, 1])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
