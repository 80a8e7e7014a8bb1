op: TensorScatter
summary: Copy a cache, and write each sample's update into it along axis, from that sample's write index on.
note: In circular mode the positions wrap around the end of the cache.
source: ONNX
since: 24
dtypes: [any, small]
lacks: [int2, uint2]
let:
  capacity: past_cache.shape[axis]
draw:
  outer: "[extent(), *extents(one_of(0, 1, 1, 2))]"
  length: extent()
  room: length + extent() * one_of(1, 1, 0)
  inner: extents(one_of(1, 1, 0, 2))
  last: room - length if mode == "linear" else one_of(max(room - 1, 0), 3 * room, 2**32 + room)
inputs:
  past_cache: {shape: "[*outer, room, *inner]"}
  update: {shape: "[*outer, length, *inner]"}
  write_indices: {optional: true, dtype: int64, values: "maybe(integers(outer[:1], 0, last))"}
attrs:
  axis: {type: int, default: -2, draw: "one_of(-1 - len(inner), len(outer))"}
  mode: {type: string, default: linear, draw: 'one_of("linear", "circular")'}
outputs:
  present_cache: {shape: past_cache.shape}
errors:
  known-mode: mode not in ("linear", "circular")
  axis-in-range: not -past_cache.ndim <= axis < past_cache.ndim
  not-the-batch-axis: axis % past_cache.ndim == 0
  update-shape: update.ndim != past_cache.ndim or without(update.shape, axis) != without(past_cache.shape, axis)
  update-fits: update.shape[axis] > capacity
  one-for-each-sample: write_indices is not None and write_indices.size != past_cache.shape[0]
  ends-within-the-cache: >-
    mode == "linear" and write_indices is not None and update.size > 0
    and any(write_indices > capacity - update.shape[axis])
undefined:
  flat-indices: write_indices is not None and write_indices.ndim != 1
  negative-index: write_indices is not None and any(write_indices < 0)
  index-past-the-end: >-
    write_indices is not None
    and any(write_indices > (capacity if mode == "linear" else INT64_MAX) - update.shape[axis])
typical:
  decoding: {h: 4, n: 128, d: 64, outer: [2, h], length: 1, room: n, inner: [d]}
  prefill: {h: 2, s: 48, n: 80, d: 64, outer: [2, h], length: s, room: s + n, inner: [d]}
examples:
  - {past_cache: [[1, 2, 3], [4, 5, 6]], update: [[8], [9]], write_indices: [2, 0], axis: 1,
    present_cache: [[1, 2, 8], [9, 5, 6]]}
  - {past_cache: [[[1], [2], [3]]], update: [[[8], [9]]], write_indices: [5], mode: circular,
    present_cache: [[[9], [2], [8]]]}
  - {past_cache: [[[1], [2], [3]]], update: [[[8], [9]]], present_cache: [[[8], [9], [3]]]}
