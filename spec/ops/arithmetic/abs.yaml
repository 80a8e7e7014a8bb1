op: Abs
summary: The absolute value of each element. The lowest signed integer wraps around to itself.
extends: unary
dtypes: numeric
examples:
  - {X: [2, -0.5, -.inf], Y: [2, 0.5, .inf]}
