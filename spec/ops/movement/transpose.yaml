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
examples:
  - {data: [[[1, 2, 3], [4, 5, 6]]], perm: [2, 0, 1], transposed: [[[1, 4]], [[2, 5]], [[3, 6]]]}
  - {data: [[1, 2]], transposed: [[1], [2]]}
