op: Mul
summary: Multiply two tensors element by element, with broadcasting. Integers wrap around.
extends: binary
examples:
  - {A: [[2], [3]], B: [10, -1], C: [[20, -2], [30, -3]]}
  - {T: uint8, A: 20, B: 13, C: 4}
opsets:
  before 14: {lacks: [int8, int16, uint8, uint16]}
