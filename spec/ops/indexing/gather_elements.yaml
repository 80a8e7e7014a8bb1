op: GatherElements
summary: For each entry of indices, take the element at that index along axis, and at the entry's own on other axes.
extends: indexed(data)
let:
  too_long: any(m > n for m, n in zip(without(indices.shape, axis), without(data.shape, axis)))
draw:
  lanes: "[integer(min(1, n), n) for n in outer + inner] if integer(0, 2) == 2 else outer + inner"
inputs:
  indices:
    dtype: [int32, int64]
    values: integers(insert(lanes, axis, extent() if length else 0), one_of(0, -length), length - 1)
outputs:
  output: {shape: indices.shape}
errors:
  same-rank: indices.ndim != data.ndim
  index-in-range: any(indices < -data.shape[axis]) or any(indices >= data.shape[axis])
  within-other-axes: too_long and indices.size > 0
undefined:
  empty-beyond-other-axes: too_long
ours: {index-in-range: false}
typical:
  logits:
    {m: 32, v: 1000, s: [64, 1], outer: [m], length: v, inner: [], axis: "one_of(1, -1)",
    indices: "integers([m, s], one_of(0, -v), v - 1)"}
  tokens: {v: 128, s: 48, d: 128, outer: [1], length: v, inner: [d], axis: 1, indices: "integers([1, s, d], 0, v - 1)"}
examples:
  - {data: [[1, 2, 3], [4, 5, 6]], indices: [[2, 0], [-1, 1]], axis: 1, output: [[3, 1], [6, 5]]}
  - {data: [[1, 2, 3], [4, 5, 6]], indices: [[1, 0]], output: [[4, 2]]}
