op: Compress
summary: Keep the slices along axis where condition is true; without axis, the elements of the flattened input.
note: A short condition counts as false from its end on.
extends: indexed(input)
dtypes: [float16, float32, float64, integer, bool]
let:
  available: input.size if axis is None else input.shape[axis]
inputs:
  condition: {dtype: bool, shape: "[one_of(available, available, integer(0, available))]"}
attrs:
  axis: {default: null, draw: "one_of(len(outer), -1 - len(inner), None)"}
outputs:
  output: {shape: "[sum(condition)] if axis is None else replace(input.shape, axis, sum(condition))"}
errors:
  axis-in-range: axis is not None and not -input.ndim <= axis < input.ndim
  has-a-dimension: input.ndim == 0
undefined:
  flat-condition: condition.ndim != 1
  long-condition: condition.size > available
typical:
  tokens: {s: 128, d: 256, outer: [], length: s, inner: [d]}
examples:
  - {input: [[1, 2, 3], [4, 5, 6]], condition: [false, true], axis: -1, output: [[2], [5]]}
  - {input: [[1, 2], [3, 4]], condition: [true, false, true], output: [1, 3]}
  - {input: 1, condition: [true], error: has-a-dimension}
opsets:
  from 28: {dtypes: any}
