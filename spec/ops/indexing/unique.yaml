op: Unique
summary: List the distinct elements, or slices along axis, with where each first occurs, which each is, and how many.
note: Sorted slices are compared element by element, in row-major order. The two zeros are equal, and either may stand.
extends: indexed(X)
dtypes: [float16, float32, float64, integer, bool]
choose_outputs: one_of(None, None, ["Y"], ["Y", "inverse_indices"], ["Y", "indices"], ["Y", "counts"])
draw:
  length: extent() if axis is None else extent(max=1025)
  pool: data([*outer, max(1, one_of(length, length // 3, min(length, 2))), *inner])
  numbers: where(pool != pool, Gather(pool, [0], axis=len(outer)) != 0, pool)
  # Slices that differ in few places, so that a comparison must go on to the end.
  alike: where(integers(pool.shape, 0, 15) == 15, numbers, Gather(numbers, [0], axis=len(outer)))
inputs:
  X:
    shape: null
    values: >-
      Gather(alike if flag() else numbers, integers([length], 0, pool.shape[len(outer)] - 1), axis=len(outer))
attrs:
  axis: {default: null, draw: "one_of(None, len(outer), None, -1 - len(inner))"}
  sorted: {type: int, default: 1, draw: "one_of(1, 0)"}
outputs:
  Y: {shape: "[None] if axis is None else replace(X.shape, axis, None)", signed_zero: false}
  indices: {optional: true, dtype: int64, shape: "[None]"}
  inverse_indices: {optional: true, dtype: int64, shape: "[X.size if axis is None else X.shape[axis]]"}
  counts: {optional: true, dtype: int64, shape: "[None]"}
errors:
  axis-in-range: axis is not None and not -X.ndim <= axis < X.ndim
  boolean-flag: sorted not in (0, 1)
undefined:
  has-nan: any(X != X)
  too-costly: axis is not None and X.shape[axis] > 2**13
opsets:
  from 28: {dtypes: any}
typical:
  tokens: {n: 4096, v: 100, axis: None, X: "integers([2, n], 0, one_of(v, 1, 30000))"}
  voxels: {n: 512, axis: 0, X: "integers([n, 3], 0, 7)"}
examples:
  - {X: [[5, 2], [5, -1]], Y: [-1, 2, 5], indices: [3, 1, 0], inverse_indices: [2, 1, 2, 0], counts: [1, 1, 2]}
  - {X: [0, 7, -0.0], sorted: 0, Y: [0, 7], indices: [0, 1], inverse_indices: [0, 1, 0], counts: [2, 1]}
  - {X: [[1, 1, 1], [9, 3, 9]], axis: -1, Y: [[1, 1], [3, 9]], indices: [1, 0], inverse_indices: [1, 0, 1]}
