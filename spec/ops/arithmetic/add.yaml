op: Add
summary: Add two tensors element by element, with broadcasting. Integers wrap around.
extends: binary
examples:
  - {A: [[1], [2]], B: [10, 20], C: [[11, 21], [12, 22]]}
