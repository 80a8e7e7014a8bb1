op: Ceil
summary: Round each element up to a whole number.
extends: unary
examples:
  - {X: [1.5, -1.5, 2, .inf], Y: [2, -1, 2, .inf]}
