op: CountUp
summary: Return a counter's count, and add one to it.
extends: counter
inputs:
  counter: {update: 'wrap(counter.value + 1, "int64")'}
outputs:
  previous: {host: true, dtype: int64, value: counter}
examples:
  - {counter: 2, previous: 2, after: 3}
  - {counter: 9223372036854775807, previous: 9223372036854775807, after: -9223372036854775808}
