op: ResetCounter
summary: Store init_count in a counter, and return its previous count.
extends: counter
inputs:
  counter: {update: init_count}
attrs:
  init_count: {type: int, default: 0, draw: "integer(0, INT64_MAX)"}
outputs:
  previous: {host: true, dtype: int64, value: counter}
errors:
  not-negative: {when: init_count < 0, raises: InvalidArgument}
examples:
  - {counter: 5, init_count: 2, previous: 5, after: 2}
