op: BitwiseNot
summary: Flip every bit of each element.
extends: unary
since: 18
dtypes: integer
laws:
  undoes-itself: BitwiseNot(Y) == X
examples:
  - {X: [0, 5], Y: [-1, -6]}
  - {T: uint8, X: [0, 5], Y: [255, 250]}
