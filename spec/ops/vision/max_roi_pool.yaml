op: MaxRoiPool
summary: Round each box to whole pixels, divide it into bins, and take the greatest element of each.
note: >-
  As in Fast R-CNN: corners are rounded with ties away from zero, a box holds both its corners and at least one pixel,
  a bin holds every pixel that it touches, and one that lies outside the image gives zero.
extends: regions
let:
  owners: cast(rois[:, 0], "int64")
  bins: pooled_shape
  corners: cast(rois[:, 1:], "float64") * spatial_scale
  whole: trunc(corners + sign(corners) / 2)
  lengths: maximum(whole[:, 2:] - whole[:, :2] + 1, 1)
  cuts: "[lengths[:, i, None] * coordinates([n + 1], 0) / n for i, n in enumerate(bins[::-1])]"
  doubts: "[where(dyadic(cut[:, 1:2]), 0, cut / 2**22) for cut in cuts]"
  sides: >-
    [[reshape(whole[:, i, None] + (ceil(cuts[i] + give)[:, 1:] - 1 if end else floor(cuts[i] - give)[:, :-1]),
    insert([len(rois), -1], 1 + i, 1)) for give in (0, doubts[i])] for end in (0, 1) for i in (0, 1)]
  widened: >-
    [MaxRoiPool(X, reshape(stack([full([len(rois), *bins], side) for side in [owners[:, None, None], *choice]], -1),
    [-1, 5]), pooled_shape=[1, 1]) for choice in either(sides)[1:]]
  unsure: any((abs(abs(corners) % 1 - 0.5) <= abs(corners) / 2**23) & ~dyadic(corners), axis=1)
inputs:
  rois: {values: "stack([integers([regions], 0, min(len(X), 256) - 1), *along(boxes, 1)], 1)"}
attrs:
  pooled_shape: {type: ints, required: true, draw: "one_of([1, 1], [2, 3], [7, 4], [6, 6])"}
outputs:
  Y:
    note: >-
      Where float32 can put a bin's edge past a whole number, the bin may hold one more row or column. If it can round
      a corner either way, the box's bins lie between zero and the plane's extremes.
    also: "[Transpose(reshape(y, [len(rois), *bins, -1]), perm=[0, 3, 1, 2]) for y in widened] if r.size else []"
    undefined: unsure[:, None, None, None] | isnan(greatest)
    between: "[where(isfinite(greatest - least), end, side * inf) for side, end in ((-1, least), (1, greatest))]"
    signed_zero: false
errors:
  rois-shape: rois.ndim != 2 or rois.shape[1] != 5
  height-and-width: len(pooled_shape) != 2 or min(pooled_shape) < 0
undefined:
  fractional-index: not integral(rois[:, 0])
  too-costly: >-
    max(len(rois) * X.shape[1], 1) * prod([min(max(lengths[:, i], initial=1), n * size) + 2 * n
    for i, n, size in zip((1, 0), bins, X.shape[2:])]) > 2**24
ours: {value: "ONNX does not say how a box is rounded and divided; we demand what Fast R-CNN does."}
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  detector:
    {c: 32, h: 12, w: 40, n: 8, regions: n, spread: 1, X: [2, c, h, w], pooled_shape: [7, 7], spatial_scale: 0.0625}
examples:
  - {X: [[[[1, 5, 2], [7, 3, 4]]]], rois: [[0, 0, 0, 2, 0], [0, 1.5, 0, 5, 1]], pooled_shape: [1, 2],
    Y: [[[[5, 5]]], [[[4, 0]]]]}
