op: Tanh
summary: The hyperbolic tangent of each element.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [0, 1, -.inf], output: [0, 0.7616, -1]}
