op: CheckCounterDone
summary: Return whether a counter is at or below zero.
extends: counter
outputs:
  done: {host: true, dtype: bool, value: counter.value <= 0}
examples:
  - {counter: 1, done: false}
  - {counter: 0, done: true}
