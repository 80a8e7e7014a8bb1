op: MergeDim
summary: Merge the first two dimensions into one.
source: Caffe2
inputs:
  x: {shape: "[extent(), extent(), *extents(max=6)]"}
outputs:
  y: {shape: "[x.shape[0] * x.shape[1], *x.shape[2:]]"}
inplace: {allowed: x, copies: false}
errors:
  two-dimensions: {when: x.ndim < 2, raises: InvalidArgument}
laws:
  prepend-undoes-it: {holds: "PrependDim(y, dim_size=x.shape[0]) == x", when: "x.shape[0] > 0"}
typical:
  tokens: {s: 64, d: 256, x: [2, s, d]}
examples:
  - {x: [[1, 2], [3, 4]], y: [1, 2, 3, 4]}
