op: Iter
summary: Add one to an iteration count, a one-element int64 tensor, in place.
source: Caffe2
dtypes: [int64]
inputs:
  x: {values: "full([1] * one_of(1, 0, 2, 3), integer(0, INT64_MAX - 1))"}
outputs:
  y: {value: x + 1}
inplace: {required: x}
errors:
  one-element: {when: x.size != 1, raises: InvalidArgument}
  not-negative: {when: x.value < 0, raises: InvalidArgument}
  no-overflow: {when: x.value == INT64_MAX, raises: InvalidArgument}
typical:
  step: {x: "full([1], 1000)"}
examples:
  - {x: [4], y: [5]}
  - {x: [9223372036854775807], error: no-overflow}
