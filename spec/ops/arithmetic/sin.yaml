op: Sin
summary: The sine of each element, taken as radians.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 4
examples:
  - {input: [0, 1, .inf], output: [0, 0.8415, .nan]}
opsets:
  before 22: {lacks: [bfloat16]}
