op: RetrieveCount
summary: Return a counter's count.
extends: counter
outputs:
  present: {host: true, dtype: int64, value: counter}
examples:
  - {counter: 7, present: 7}
