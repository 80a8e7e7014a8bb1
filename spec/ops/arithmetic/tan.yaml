op: Tan
summary: The tangent of each element, taken as radians.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 5
examples:
  - {input: [0, -1, .inf], output: [0, -1.5574, .nan]}
opsets:
  before 22: {lacks: [bfloat16]}
