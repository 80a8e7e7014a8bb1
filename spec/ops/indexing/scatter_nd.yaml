op: ScatterND
summary: Copy data, and write or combine updates into the slices that the tuples along the last axis of indices name.
extends: scatter
let:
  terms: ScatterND(full(data.shape, 0.0), indices, full(updates.shape, 1.0), reduction="add")
  magnitudes: ScatterND(magnitude(data), indices, magnitude(updates), reduction="add")
  log_magnitudes: ScatterND(data_logs, indices, update_logs, reduction="add")
  rest: ScatterND(numbers[0], indices, numbers[1], reduction=reduction)
  sizes: data.shape[:indices.shape[-1]]
  selected: "[*indices.shape[:-1], *data.shape[indices.shape[-1]:]]"
  positions: sum(indices % sizes * [prod(sizes[i + 1:]) for i in range(len(sizes))], axis=-1)
draw:
  indexed: extents(one_of(1, 2, 1, 3, 4))
  slices: prod(indexed)
  tuples: extents(one_of(1, 0, 1, 2)) if slices else [0]
  targets: >-
    integers(tuples, 0, slices - 1) if reduction != "none" else
    unique_integers(tuples if prod(tuples) <= slices and flag() else [integer(0, slices)], slices)
  components: "[targets // max(1, prod(indexed[i + 1:])) % max(1, n) for i, n in enumerate(indexed)]"
inputs:
  data: {shape: "[*indexed, *extents(one_of(0, 1, 0, 1, 2, 4))]"}
  indices:
    dtype: int64
    values: >-
      stack([c - n * one_of(0, 1, targets % 3 == 0) for c, n in zip(components, indexed)], -1) if indexed else
      full([*targets.shape, 0], 0)
  updates: {shape: selected}
errors:
  has-a-dimension: data.ndim == 0 or indices.ndim == 0
  tuple-length: indices.shape[-1] > data.ndim
  updates-shape: list(updates.shape) != selected
  index-in-range: any(indices < [-n for n in sizes]) or any(indices >= sizes)
undefined:
  empty-tuples: not sizes
  duplicates: reduction == "none" and not distinct(reshape(positions, [-1]))
ours: {index-in-range: false}
typical:
  cache: {s: [256, 16], d: [32, 1024], n: [128, 1], indexed: "one_of([s], [2, s])", tuples: [n], data: "[*indexed, d]"}
  elements: {s: 128, d: 64, n: 1024, indexed: [s, d], tuples: [n], data: indexed}
examples:
  - {data: [[1, 2], [3, 4]], indices: [[-1]], updates: [[8, 9]], output: [[1, 2], [8, 9]]}
  - {data: [[1, 2], [3, 4]], indices: [[0, 1], [0, -1]], updates: [10, 20], reduction: add, output: [[1, 32], [3, 4]]}
  - {data: 1, indices: {shape: [0]}, updates: 2, error: has-a-dimension}
opsets:
  from 29:
    draw:
      indexed: extents(one_of(1, 2, 1, 3, 4, 0))
    inputs:
      data: {shape: "[*indexed, *extents(one_of(0, 1, 0, 1, 2, 4) or int(not indexed))]"}
      indices: {dtype: [int32, int64]}
    undefined: {empty-tuples: null}
    examples:
      - {data: [[1, 2], [3, 4]], indices: [[-1], [1]], updates: [[5, 0], [7, 2]], reduction: mean,
        output: [[1, 2], [5, 2]]}
      - {data: [1, 2], indices: {shape: [2, 0]}, updates: [[10, 20], [30, 40]], reduction: add, output: [41, 62]}
