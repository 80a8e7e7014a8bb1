op: Neg
summary: Change the sign of each element. The lowest integer wraps around to itself.
extends: unary
dtypes: [float, signed]
laws:
  undoes-itself: Neg(Y) == X
examples:
  - {X: [2, -0.5, .inf], Y: [-2, 0.5, -.inf]}
