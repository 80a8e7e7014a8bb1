op: Acos
summary: The angle from 0 to pi whose cosine is each element, or NaN outside -1 to 1.
extends: unit_domain
opsets:
  before 22: {lacks: [bfloat16]}
let:
  ulps: 2 if bits(T) == 16 else 4
examples:
  - {input: [1, 0.5, -1, 2], output: [0, 1.0472, 3.1416, .nan]}
