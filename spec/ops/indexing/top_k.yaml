op: TopK
summary: Return the K largest or smallest elements along an axis, and their indices. Of equals, the earlier comes first.
extends: indexed(X)
dtypes: [float16, float32, float64, integer]
let:
  top: replace(X.shape, axis, K.value)
  has_nan: any(isnan(X), axis=axis, keepdims=True)
  unjudged: has_nan if sorted else any(has_nan)
  unsorted: None if sorted or unjudged else axis
draw:
  length: extent(min=1)
inputs:
  K: {host: true, dtype: int64, values: "[integer(1, length)]"}
attrs:
  axis: {default: -1}
  largest: {type: int, default: 1, draw: "one_of(1, 0)"}
  sorted: {type: int, default: 1, draw: "one_of(1, 1, 0)"}
outputs:
  Values: {shape: top, undefined: unjudged, any_order: unsorted}
  Indices: {dtype: int64, shape: top, undefined: unjudged, between: "[0, X.shape[axis] - 1]", any_order: unsorted}
errors:
  one-count: K.size != 1
  count-in-range: not 0 <= K.value <= X.shape[axis]
undefined:
  flat-count: K.ndim != 1
  zero-count: K.value == 0
  boolean-flags: largest not in (0, 1) or sorted not in (0, 1)
typical:
  sampling: {m: [4, 2], v: [4096, 32000], outer: [m], length: v, inner: [], K: "[min(v, one_of(50, 1, 5, 16, 300))]"}
  routing: {m: 128, e: [64, 8], outer: [m], length: e, inner: [], K: "[min(e, one_of(2, 1, 4, 8))]"}
  columns: {n: 256, d: 32, outer: [], length: n, inner: [d], K: "[min(n, one_of(1, 4, 32))]"}
examples:
  - {X: [1, 3, 2, 3], K: [3], Values: [3, 3, 2], Indices: [1, 3, 2]}
  - {X: [[4, 1], [2, 1]], K: [1], axis: 0, largest: 0, Values: [[2, 1]], Indices: [[1, 0]]}
opsets:
  from 24: {dtypes: numeric}
