versions: {onnx: ["1.24"]}
device: cpu
known:
  - id: Resize/accepts-valid
    backend: onnx.reference
    when: T == "bool"
    reason: Booleans are refused.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"])
      feeds = {"x": np.array([True]), "sizes": np.int64([2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: Resize/values
    backend: onnx.reference
    when: mode == "nearest" and not all(isfinite(X))
    reason: The nearest element is a weighted sum, so an infinity or a NaN spreads. [inf] doubled gives NaN twice.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"])
      feeds = {"x": np.float32([np.inf]), "sizes": np.int64([2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert np.isinf(y).all(), y
  - id: Resize/values
    backend: onnx.reference
    when: mode == "nearest" and T in ("int64", "uint64") and max(magnitude(X), initial=0) >= 2**53
    reason: 64-bit integers pass through float64, even where they are only copied.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"])
      feeds = {"x": np.int64([2**53 + 1]), "sizes": np.int64([2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert (y == 2**53 + 1).all(), y
  - id: Resize/values
    backend: onnx.reference
    when: crops and roi.dtype == "float16"
    reason: The width and the start of a float16 roi are computed in float16, which moves every coordinate.
    proof: |
      import numpy as np, onnx.reference
      attrs = dict(mode="linear", coordinate_transformation_mode="tf_crop_and_resize")
      node = onnx.helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attrs)
      feeds = {"x": np.arange(778, dtype=np.float32), "roi": np.float16([0.6, 0.9]), "sizes": np.int64([2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[0] - 777 * float(feeds["roi"][0])) < 0.01, y
  - &resize-known-nearest-mode-4
    id: Resize/known-nearest-mode
    backend: onnx.reference
    when: "True"
    reason: >-
      Resize checks few of its arguments. It even takes scales and sizes together, which the standard calls an error.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Resize", ["x", "", "scales", "sizes"], ["y"])
      feeds = {"x": np.float32([1, 2]), "scales": np.float32([2]), "sizes": np.int64([4])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *resize-known-nearest-mode-4, id: Resize/negative-size}
  - {<<: *resize-known-nearest-mode-4, id: Resize/one-for-each-axis}
  - {<<: *resize-known-nearest-mode-4, id: Resize/roi-length}
  - {<<: *resize-known-nearest-mode-4, id: Resize/scales-or-sizes}
  - {<<: *resize-known-nearest-mode-4, id: Resize/positive-scales}
  - {<<: *resize-known-nearest-mode-4, id: Resize/known-transformation}
  - id: AffineGrid/same-batch
    backend: onnx.reference
    when: "True"
    reason: The batch in size is not held against that of theta.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AffineGrid", ["theta", "size"], ["y"])
      feeds = {"theta": np.ones((1, 2, 3), np.float32), "size": np.int64([2, 1, 2, 2])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: AffineGrid/accepts-valid
    backend: onnx.reference
    when: 0 in size.values[2:]
    reason: An extent of zero raises an error.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AffineGrid", ["theta", "size"], ["y"])
      feeds = {"theta": np.ones((1, 2, 3), np.float32), "size": np.int64([1, 1, 0, 2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: GridSample/accepts-valid
    backend: onnx.reference
    when: 0 in (*X.shape[:2], *grid.shape)
    reason: An empty result raises an error.
    raises: TypeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "grid": np.ones((1, 0, 1, 2), np.float32)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: GridSample/accepts-valid
    backend: onnx.reference
    when: >-
      not all(magnitude(grid) * max(X.shape) < min(highest(grid.dtype), highest("float32")) / 2) or not
      all(isfinite(grid))
    reason: A point that is not finite, or whose position overflows, raises an error.
    raises: OverflowError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "grid": np.float32([[[[np.inf, 0]]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: GridSample/values
    backend: onnx.reference
    when: T not in FLOATS and mode != "nearest"
    reason: The weights are cast to the image's integer type. Halfway between 10 and 20 it gives 0.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.int32([[[10, 20]]]), "grid": np.float32([[[0]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y == 15, y
  - id: GridSample/values
    backend: onnx.reference
    when: bits(grid.dtype) == 16 or T in FLOATS and bits(T) == 16 and mode != "nearest"
    reason: Positions are computed in a 16-bit grid's type, and weights in a 16-bit image's.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.arange(1000, dtype=np.float32)[None, None], "grid": np.float16([[[0.6]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y - 799.549) < 0.01, y
  - id: GridSample/values
    backend: onnx.reference
    when: T == grid.dtype == "float64" and mode != "nearest"
    reason: Positions are rounded to float32, even for a float64 image and grid.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.float64([[[0, 1]]]), "grid": np.float64([[[0.1]]])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y - 0.6) < 1e-12, y
  - &gridsample-known-padding-mode-12
    id: GridSample/known-padding-mode
    backend: onnx.reference
    when: "True"
    reason: GridSample checks neither its padding_mode nor the grid's shape.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"], padding_mode="other")
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "grid": np.ones((1, 1, 1, 2), np.float32)}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *gridsample-known-padding-mode-12, id: GridSample/same-batch}
  - {<<: *gridsample-known-padding-mode-12, id: GridSample/same-rank}
