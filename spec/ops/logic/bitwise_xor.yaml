op: BitwiseXor
summary: The bits that are set in exactly one of A and B, element by element, with broadcasting.
extends: binary
since: 18
dtypes: integer
laws:
  undoes-itself: BitwiseXor(C, B) == full(C.shape, A)
examples:
  - {A: [12, -1], B: 10, C: [6, -11]}
