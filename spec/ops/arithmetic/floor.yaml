op: Floor
summary: Round each element down to a whole number.
extends: unary
examples:
  - {X: [1.5, -1.5, 2, -.inf], Y: [1, -2, 2, -.inf]}
