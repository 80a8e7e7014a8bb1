op: Transpose
summary: Reorder the axes, so that axis i of the result is axis perm[i] of data. Without perm, reverse them.
source: ONNX
dtypes: [any, small]
let:
  order: list(reversed(range(data.ndim))) if perm is None else perm
inputs:
  data: {shape: extents()}
attrs:
  perm: {type: ints, draw: maybe(permutation(data.ndim))}
outputs:
  transposed: {view: true, shape: "[data.shape[i] for i in order]"}
errors:
  permutation: sorted(order) != range(data.ndim)
laws:
  inverse-undoes-it: Transpose(transposed, perm=[i for _, i in sorted(zip(order, range(data.ndim)))]) == data
typical:
  heads:
    {s: [32, 197], h: [12, 2], d: [64, 32], data: "[one_of(2, 1), s, h, d]",
    perm: "one_of([0, 2, 1, 3], [0, 2, 1, 3], [0, 2, 3, 1], [0, 1, 3, 2])"}
  to-channels-last: {c: [64, 3], h: [14, 32], w: [14, 64], data: [2, c, h, w], perm: [0, 2, 3, 1]}
  to-channels-first: {c: [64, 3], h: [14, 32], w: [14, 64], data: [2, h, w, c], perm: [0, 3, 1, 2]}
  matrix: {m: [256, 32], n: [256, 1024], data: [m, n], perm: "one_of([1, 0], None)"}
  sequence: {s: 64, d: 128, data: [2, s, d], perm: "one_of([0, 2, 1], [1, 0, 2], [2, 0, 1])"}
  shuffle: {c: 24, h: 14, data: [1, 2, c, h, h], perm: [0, 2, 1, 3, 4]}
examples:
  - {data: [[[1, 2, 3], [4, 5, 6]]], perm: [2, 0, 1], transposed: [[[1, 4]], [[2, 5]], [[3, 6]]]}
  - {data: [[1, 2]], transposed: [[1], [2]]}
opsets:
  before 21: {lacks: [float8]}
