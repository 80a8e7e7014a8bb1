op: ScatterElements
summary: Copy data, and write or combine each update at its index along axis, and at its own position on other axes.
extends: scatter
let:
  terms: ScatterElements(full(data.shape, 0.0), indices, full(updates.shape, 1.0), axis=axis, reduction="add")
  magnitudes: ScatterElements(magnitude(data), indices, magnitude(updates), axis=axis, reduction="add")
  log_magnitudes: ScatterElements(data_logs, indices, update_logs, axis=axis, reduction="add")
  rest: ScatterElements(numbers[0], indices, numbers[1], axis=axis, reduction=reduction)
  too_long: any(m > n for m, n in zip(without(indices.shape, axis), without(data.shape, axis)))
draw:
  outer: extents(one_of(0, 1, 0, 1, 2, 4))
  length: extent()
  inner: extents(one_of(0, 1, 0, 1, 2, 3))
  lanes: "[integer(min(1, n), n) for n in outer + inner] if integer(0, 2) == 2 else outer + inner"
  targets: >-
    unique_integers(insert(lanes, axis, one_of(length, integer(0, length))), length, axis) if reduction == "none" else
    integers(insert(lanes, axis, extent() if length else 0), 0, length - 1)
inputs:
  data: {shape: "[*outer, length, *inner]"}
  indices: {dtype: [int32, int64], values: "targets - length * (flag() and coordinates(targets.shape, axis) % 2 == 0)"}
  updates: {shape: indices.shape}
attrs:
  axis: {type: int, default: 0, draw: "one_of(len(outer), -1 - len(inner))"}
errors:
  axis-in-range: not -data.ndim <= axis < data.ndim
  same-rank: indices.ndim != data.ndim
  updates-shape: updates.shape != indices.shape
  index-in-range: any(indices < -data.shape[axis]) or any(indices >= data.shape[axis])
  within-other-axes: too_long and indices.size > 0
undefined:
  empty-beyond-other-axes: too_long
  duplicates: reduction == "none" and not distinct(indices % data.shape[axis], axis)
ours: {index-in-range: false}
typical:
  messages: {v: 64, d: 128, outer: [], length: v, inner: [d], lanes: inner}
  logits: {m: [16, 2], v: [1000, 8192], outer: [m], length: v, inner: [], lanes: outer}
  histogram:
    {v: 8192, n: 512, outer: [], length: v, inner: [], targets: "integers([n], 0, v - 1)", reduction: add, axis: 0}
examples:
  - &replacing
    {data: [[1, 2, 3], [4, 5, 6]], indices: [[-1, 0]], updates: [[8, 9]], axis: 1, output: [[9, 2, 8], [4, 5, 6]]}
  - &multiplying {data: [1, 2], indices: [1, -1], updates: [3, 4], reduction: mul, output: [1, 24]}
opsets:
  before 16: {typical: {histogram: null}}
  from 29:
    examples:
      - *replacing
      - *multiplying
      - {T: int32, data: [-1, 4, 7], indices: [0, 1, -2], updates: [-2, 1, 6], reduction: mean, output: [-2, 3, 7]}
