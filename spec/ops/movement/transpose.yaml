op: Transpose
summary: Reorder the axes, so that axis i of the result is axis perm[i] of data. Without perm, reverse them.
source: ONNX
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
  heads: {s: [64, 197], h: [12, 4], d: [64, 128], data: "[one_of(1, 2), s, h, d]", perm: "one_of([0, 2, 1, 3], [0, 2, 1, 3], [0, 2, 3, 1], [0, 1, 3, 2])"}
  image: {c: [64, 3], h: [28, 112], w: [28, 112], data: "[one_of(1, 2), c, h, w] if perm[1] == 2 else [1, h, w, c]", perm: "one_of([0, 2, 3, 1], [0, 3, 1, 2])"}
  matrix: {m: [256, 64], n: [256, 1024], data: [m, n], perm: "one_of([1, 0], None)"}
  sequence: {s: 96, d: 256, data: [2, s, d], perm: "one_of([0, 2, 1], [1, 0, 2])"}
  shuffle: {c: 24, h: 14, data: [1, 2, c, h, h], perm: [0, 2, 1, 3, 4]}
examples:
  - {data: [[[1, 2, 3], [4, 5, 6]]], perm: [2, 0, 1], transposed: [[[1, 4]], [[2, 5]], [[3, 6]]]}
  - {data: [[1, 2]], transposed: [[1], [2]]}
