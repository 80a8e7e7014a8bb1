op: Round
summary: Round each element to the nearest whole number; a tie goes to the even one.
extends: unary
examples:
  - {X: [0.5, 3.5, -6.5, 1.6], Y: [0, 4, -6, 2]}
opsets:
  before 22: {lacks: [bfloat16]}
