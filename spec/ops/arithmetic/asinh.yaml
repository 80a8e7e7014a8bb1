op: Asinh
summary: The inverse hyperbolic sine of each element.
extends: elementary
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [0, -0.75, .inf], output: [0, -0.6931, .inf]}
