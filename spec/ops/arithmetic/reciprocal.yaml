op: Reciprocal
summary: Divide 1 by each element.
extends: unary
examples:
  - {X: [4, -0.5, -0.0, .inf], Y: [0.25, -2, -.inf, 0]}
