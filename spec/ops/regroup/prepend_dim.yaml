op: PrependDim
summary: Split the first dimension in two; the new outer one has size dim_size.
source: Caffe2
inputs:
  x: {shape: "[dim_size * extent(), *extents(max=7)]"}
attrs:
  dim_size: {type: int, default: 0, draw: extent(min=1)}
outputs:
  y: {shape: "[dim_size, x.shape[0] // dim_size, *x.shape[1:]]"}
inplace: {allowed: x, copies: false}
errors:
  positive-size: {when: dim_size <= 0, raises: InvalidArgument}
  has-a-dimension: {when: x.ndim == 0, raises: InvalidArgument}
  divisible: {when: "x.shape[0] % dim_size != 0", raises: InvalidArgument}
laws:
  merge-undoes-it: MergeDim(y) == x
typical:
  tokens: {s: 64, d: 256, dim_size: 2, x: [2 * s, d]}
examples:
  - {x: [1, 2, 3, 4], dim_size: 2, y: [[1, 2], [3, 4]]}
  - {x: {shape: [3, 0]}, dim_size: 2, error: divisible}
