op: Cos
summary: The cosine of each element, taken as radians.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 4
examples:
  - {input: [0, 1, .inf], output: [1, 0.5403, .nan]}
opsets:
  before 22: {lacks: [bfloat16]}
