op: Log
summary: The natural logarithm of each element.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [1, 2, 0, -1], output: [0, 0.6931, -.inf, .nan]}
