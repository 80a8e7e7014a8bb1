op: LessOrEqual
summary: Whether A is at most B, element by element, with broadcasting. NaN gives false.
extends: ordering
examples:
  - {A: [1, 2, 3, .nan], B: 2, C: [true, true, false, false]}
opsets:
  before 16: {lacks: [bfloat16]}
