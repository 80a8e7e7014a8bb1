op: Acosh
summary: The inverse hyperbolic cosine of each element, or NaN below 1.
extends: domain
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 8
draw:
  inside: 1 + abs(plain)
examples:
  - {input: [1, 1.25, .inf, 0], output: [0, 0.6931, .inf, .nan]}
