op: Atanh
summary: The inverse hyperbolic tangent of each element, or NaN outside -1 to 1.
extends: unit_domain
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [0, 0.6, -1, 2], output: [0, 0.6931, -.inf, .nan]}
