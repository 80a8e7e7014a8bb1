op: Cosh
summary: The hyperbolic cosine of each element.
extends: elementary
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [0, -1, -.inf], output: [1, 1.5431, .inf]}
