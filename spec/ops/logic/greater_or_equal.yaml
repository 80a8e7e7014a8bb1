op: GreaterOrEqual
summary: Whether A is at least B, element by element, with broadcasting. NaN gives false.
extends: ordering
examples:
  - {A: [1, 2, 3, .nan], B: 2, C: [false, true, true, false]}
opsets:
  before 16: {lacks: [bfloat16]}
