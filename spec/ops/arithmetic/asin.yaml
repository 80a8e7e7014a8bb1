op: Asin
summary: The angle from -pi / 2 to pi / 2 whose sine is each element, or NaN outside -1 to 1.
extends: unit_domain
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 4
examples:
  - {input: [0, 0.5, -1, 2], output: [0, 0.5236, -1.5708, .nan]}
