op: AffineGrid
summary: Apply each affine matrix to the centres of a 2-D or 3-D image's pixels, in coordinates from -1 to 1.
source: ONNX
since: 20
dtypes: float
let:
  rank: size.size - 2
  columns: along(reshape(theta, [len(theta), *[1] * rank, rank, rank + 1]), -1)
  rows: sum(magnitude(columns), axis=0)
  magnitudes: >-
    magnitude(columns[-1]) + sum([magnitude(columns[i]) * abs(2 * coordinates([n, *[1] * (i + 1)], 0) + 1 - n)
    / max(n - align_corners, 1) for i, n in enumerate(size.values[:1:-1])])
draw:
  batch: extent(narrow=True)
  sides: "[n + align_corners * (n == 1) for n in [*one_of([], [], [3], [1]), extent(), extent()]]"
inputs:
  theta: {shape: "[batch, len(sides), len(sides) + 1]"}
  size: {host: true, dtype: int64, values: "[batch, 3, *sides]"}
attrs:
  align_corners: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  grid:
    note: A centre may be off by a few epsilons of 1, and in a 16-bit type it may be rounded.
    shape: "[len(theta), *size.values[2:], rank]"
    accuracy: sum_bound(rank + 1, rows, total=abs(r) + magnitudes)
    undefined: any(isinf(columns[:-1]), axis=0)
errors:
  two-or-three-axes: rank not in (2, 3)
  theta-shape: theta.ndim != 3 or theta.shape[1:] != (rank, rank + 1)
  same-batch: len(theta) != size.values[0]
  negative-size: min(size.values[2:]) < 0
undefined:
  flat-size: size.ndim != 1
  no-channels: size.values[1] < 1
  other-align-corners: align_corners not in (0, 1)
  one-aligned-corner: align_corners and 1 in size.values[2:]
typical:
  transformer: {n: 4, h: 28, w: 64, batch: n, sides: [h, w]}
examples:
  - {theta: [[[2, 0, 1], [0, 1, 5]]], size: [1, 1, 1, 2], grid: [[[[0, 5], [2, 5]]]]}
  - {theta: [[[0, 1, 0], [3, 0, 0]]], size: [1, 1, 2, 2], align_corners: 1,
    grid: [[[[-1, -3], [-1, 3]], [[1, -3], [1, 3]]]]}
