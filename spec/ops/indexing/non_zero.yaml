op: NonZero
summary: List the positions of the elements that are not zero, in row-major order, with one row for each axis.
source: ONNX
data: [sparse]
inputs:
  X: {shape: extents()}
outputs:
  Y: {dtype: int64, shape: "[X.ndim, sum(X != 0)]"}
typical:
  mask: {m: 16, s: 2048, X: [m, s]}
examples:
  - {X: [[0, 5, -0.0], [.nan, 0, 7]], Y: [[0, 1, 1], [1, 0, 2]]}
  - {X: 3, Y: {shape: [0, 1]}}
