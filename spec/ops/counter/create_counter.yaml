op: CreateCounter
summary: Make a new, independent int64 counter.
source: Caffe2
attrs:
  init_count: {type: int, default: 0, draw: "integer(0, INT64_MAX)"}
outputs:
  counter: {handle: counter, dtype: int64, value: init_count}
errors:
  not-negative: {when: init_count < 0, raises: InvalidArgument}
typical:
  epoch: {init_count: 1000}
examples:
  - {init_count: 3, counter: 3}
  - {init_count: -1, error: not-negative}
