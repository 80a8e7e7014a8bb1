op: CountDown
summary: Return whether a counter was at or below zero, and subtract one from it.
note: The count always falls, below zero too.
extends: counter
inputs:
  counter: {update: 'wrap(counter.value - 1, "int64")'}
outputs:
  done: {host: true, dtype: bool, value: counter.value <= 0}
examples:
  - {counter: 1, done: false, after: 0}
  - {counter: 0, done: true, after: -1}
