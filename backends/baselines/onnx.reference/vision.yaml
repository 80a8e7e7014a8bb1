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
    kind: accuracy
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
    kind: accuracy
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
    kind: accuracy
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
  - id: Resize/values
    backend: onnx.reference
    when: any(any(floor(low) != floor(high)) for low, high in resize_spans(X.shape, resized, steps, region, how))
    reason: >-
      A coordinate that is rounded to just above a whole number reads a whole element too early. Of 0 to 159 resized to
      224, element 10 is 6; the answer is 7.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear")
      feeds = {"x": np.arange(160, dtype=np.float32), "sizes": np.int64([224])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[10] - 7) < 0.01, y[10]
  - id: AffineGrid/accepts-valid
    backend: onnx.reference
    when: align_corners and max(size.values[2:]) > 20000
    reason: With align_corners, an extent of over 20,000 gets too many centres, and raises an error.
    raises: ValueError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AffineGrid", ["theta", "size"], ["y"], align_corners=1)
      feeds = {"theta": np.ones((1, 2, 3), np.float32), "size": np.int64([1, 1, 20002, 2])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: AffineGrid/values
    backend: onnx.reference
    when: T == "float64" and max(size.values[2:]) > 32
    reason: >-
      AffineGrid steps through the centres with np.arange, whose error grows with the extent. In float64, the last of
      4,001 centres is off by over 500 epsilons; the answer is 4000 / 4001.
    kind: accuracy
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("AffineGrid", ["theta", "size"], ["y"])
      feeds = {"theta": np.eye(2, 3)[None], "size": np.int64([1, 1, 1, 4001])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[0, 0, -1, 0] - 4000 / 4001) < 100 * 2.0**-52, y[0, 0, -1, 0]
  - &nonmaxsuppression-threshold-in-range-15
    id: NonMaxSuppression/threshold-in-range
    backend: onnx.reference
    when: "True"
    reason: NonMaxSuppression checks neither shapes nor thresholds.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("NonMaxSuppression", ["boxes", "scores", "most", "iou"], ["y"])
      feeds = {"boxes": np.float32([[[0, 0, 1, 1]]])}
      feeds["scores"] = np.float32([[[1]]])
      feeds["most"] = np.int64([1])
      feeds["iou"] = np.float32([1.5])
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *nonmaxsuppression-threshold-in-range-15, id: NonMaxSuppression/boxes-shape}
  - {<<: *nonmaxsuppression-threshold-in-range-15, id: NonMaxSuppression/scores-shape}
  - {<<: *nonmaxsuppression-threshold-in-range-15, id: NonMaxSuppression/scalar-settings}
  - &roialign-known-mode-16
    id: RoiAlign/known-mode
    backend: onnx.reference
    when: "True"
    reason: RoiAlign checks neither shapes nor attributes.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"], mode="other")
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32), "rois": np.float32([[0, 0, 1, 1]]), "batch": np.int64([0])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *roialign-known-mode-16, id: RoiAlign/known-transformation}
  - {<<: *roialign-known-mode-16, id: RoiAlign/four-axes}
  - {<<: *roialign-known-mode-16, id: RoiAlign/rois-shape}
  - {<<: *roialign-known-mode-16, id: RoiAlign/one-index-for-each}
  - {<<: *roialign-known-mode-16, id: RoiAlign/negative-ratio}
  - &any-tensor-as-boxes
    id: RoiAlign/crash
    backend: onnx.reference
    when: rois.ndim != 2 or rois.shape[1] != 4
    reason: >-
      RoiAlign reads boxes from a tensor of any shape, and so runs out of time or memory on its large numbers where it
      must reject the call. It goes with RoiAlign's unchecked shapes.
    kind: repeat
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("RoiAlign", ["x", "x", "batch"], ["y"])
      feeds = {"x": np.float32([[[[0, 0], [9, 9]]]]), "batch": np.int64([0])}
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *any-tensor-as-boxes, id: RoiAlign/hang}
  - id: RoiAlign/values
    backend: onnx.reference
    when: bits(T) == 16
    reason: >-
      Samples at the image's corners are summed in its 16-bit type. The mean of 4,096 samples of a float16 image of ones
      is 0.5.
    kind: accuracy
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"], sampling_ratio=64)
      feeds = {"x": np.ones((1, 1, 1, 1), np.float16), "rois": np.float16([[0, 0, 1, 1]]), "batch": np.int64([0])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert y == 1, y
  - id: DeformConv/hang
    backend: onnx.reference
    when: len(X) * prod(W.shape[:2]) * prod(places) > 500
    reason: >-
      DeformConv evaluates a GridSample in Python for each pair of channels at each place, so a small layer takes
      minutes.
    kind: ours
    proof: |
      import time, numpy as np, onnx.reference
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"])
      feeds = {"x": np.ones((1, 8, 8, 8), np.float32)}
      feeds["w"] = np.ones((8, 8, 1, 1), np.float32)
      feeds["offset"] = np.ones((1, 2, 8, 8), np.float32)
      start = time.process_time()
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert time.process_time() - start < 0.1
  - id: GridSample/hang
    backend: onnx.reference
    when: prod(X.shape[1:-1]) * grid.size > 20000
    reason: GridSample interpolates every row of the image, in Python, for each point and channel.
    kind: ours
    proof: |
      import time, numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"])
      feeds = {"x": np.ones((1, 4, 64, 2), np.float32), "grid": np.ones((1, 16, 16, 2), np.float32)}
      start = time.process_time()
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert time.process_time() - start < 0.1
  - id: DeformConv/accepts-valid
    backend: onnx.reference
    when: rank != 2 or 1 in X.shape[2:] or not all(abs(offset) < 1e30)
    reason: >-
      Only two spatial axes are taken, and neither may have an extent of 1. An offset that is not finite raises an error
      too.
    raises: RuntimeError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"])
      feeds = {"x": np.ones((1, 1, 2), np.float32)}
      feeds["w"] = np.ones((1, 1, 1), np.float32)
      feeds["offset"] = np.ones((1, 1, 2), np.float32)
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - &deformconv-kernel-of-w-21
    id: DeformConv/kernel-of-w
    backend: onnx.reference
    when: "True"
    reason: DeformConv checks few of its shapes and attributes.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"], kernel_shape=[1, 1])
      feeds = {"x": np.ones((1, 1, 2, 2), np.float32)}
      feeds["w"] = np.ones((1, 1, 2, 2), np.float32)
      feeds["offset"] = np.ones((1, 2, 2, 2), np.float32)
      with np.testing.assert_raises(Exception):
          onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/dilations}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/strides}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/pads}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/bias-shape}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/mask-shape}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/offset-shape}
  - {<<: *deformconv-kernel-of-w-21, id: DeformConv/same-rank}
  - id: DeformConv/values
    backend: onnx.reference
    when: T != "float32"
    reason: >-
      Samples are taken by GridSample, with its float32 positions and its 16-bit weights, and summed in the input's
      type.
    kind: accuracy
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("DeformConv", ["x", "w", "offset"], ["y"])
      feeds = {"x": np.float64([[[[0, 1], [0, 1]]]])}
      feeds["w"] = np.ones((1, 1, 1, 1), np.float64)
      feeds["offset"] = np.full((1, 2, 2, 2), 0.1)
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert abs(y[0, 0, 0, 0] - 0.1) < 1e-12, y
  - id: GridSample/accepts-valid
    backend: onnx.reference
    when: padding_mode == "reflection" and align_corners and 1 in X.shape[2:]
    reason: Reflection with align_corners divides by zero along an axis of one element.
    raises: OverflowError
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("GridSample", ["x", "grid"], ["y"], padding_mode="reflection", align_corners=1)
      feeds = {"x": np.ones((1, 1, 1, 1), np.float32), "grid": np.ones((1, 1, 1, 2), np.float32)}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
  - id: MaxRoiPool/unsupported
    backend: onnx.reference
    when: "True"
    reason: The evaluator has no MaxRoiPool.
  - id: RoiAlign/values
    backend: onnx.reference
    when: opset < 16
    reason: Before opset 16 it shifts the boxes by half a pixel, as only later versions do.
    proof: |
      import numpy as np, onnx.reference
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"])
      feeds = {"x": np.float32([[[[1], [2]]]]), "rois": np.float32([[0, 0, 1, 2]]), "batch": np.int64([0])}
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 13}).run(None, feeds)
      assert y == 1.75, y
  - id: RoiAlign/hang
    backend: onnx.reference
    when: len(rois) * X.shape[1] * prod(bins) * max(counts, initial=1) ** 2 > 50000
    reason: RoiAlign visits each sample of each channel in Python.
    kind: ours
    proof: |
      import time, numpy as np, onnx.reference
      node = onnx.helper.make_node("RoiAlign", ["x", "rois", "batch"], ["y"], sampling_ratio=32)
      feeds = {"x": np.ones((1, 256, 2, 2), np.float32), "rois": np.float32([[0, 0, 1, 1]]), "batch": np.int64([0])}
      start = time.process_time()
      [y] = onnx.reference.ReferenceEvaluator(node, opsets={"": 23}).run(None, feeds)
      assert time.process_time() - start < 0.1
