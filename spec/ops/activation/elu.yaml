op: Elu
summary: Replace each negative element x with alpha * (exp(x) - 1), and keep the others.
extends: unary
attrs:
  alpha: {type: float, default: 1.0, draw: "one_of(1, 2, 0.3, 0, -0.5)"}
outputs:
  Y: {accuracy: "2 * coarse * abs(r) + 4 * fine * maximum(1, abs(r))"}
examples:
  - {X: [-1, 3, -.inf], alpha: 2, Y: [-1.2642, 3, -2]}
opsets:
  before 22: {lacks: [bfloat16]}
