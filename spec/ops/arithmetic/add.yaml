op: Add
summary: Add two tensors element by element, with broadcasting. Integers wrap around.
extends: binary
laws:
  sub-undoes-it: {holds: "Sub(C, B) == full(C.shape, A)", when: T not in FLOATS}
examples:
  - {A: [[1], [2]], B: [10, 20], C: [[11, 21], [12, 22]]}
  - {T: int8, A: 127, B: 1, C: -128}
opsets:
  before 14: {lacks: [int8, int16, uint8, uint16]}
