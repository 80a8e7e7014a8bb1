op: Atan
summary: The angle from -pi / 2 to pi / 2 whose tangent is each element.
extends: elementary
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 5
examples:
  - {input: [0, 1, -.inf], output: [0, 0.7854, -1.5708]}
