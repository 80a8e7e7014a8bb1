op: Xor
summary: Whether exactly one of A and B is true, element by element, with broadcasting.
extends: binary
dtypes: bool
laws:
  undoes-itself: Xor(C, B) == full(C.shape, A)
examples:
  - {A: [[false], [true]], B: [false, true], C: [[false, true], [true, false]]}
