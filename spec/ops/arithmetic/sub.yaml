op: Sub
summary: Subtract B from A element by element, with broadcasting. Integers wrap around.
extends: binary
laws:
  add-undoes-it: {holds: "Add(C, B) == full(C.shape, A)", when: T not in FLOATS}
examples:
  - {A: [[10], [20]], B: [1, 2], C: [[9, 8], [19, 18]]}
  - {T: uint8, A: 0, B: 1, C: 255}
opsets:
  before 14: {lacks: [int8, int16, uint8, uint16]}
