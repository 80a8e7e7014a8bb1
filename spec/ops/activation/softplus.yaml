op: Softplus
summary: The value of log(1 + exp(x)) for each element, also where exp(x) itself would overflow.
extends: unary
outputs:
  Y: {accuracy: "2 * coarse * r + 4 * fine * maximum(1, r) + t"}
examples:
  - {X: [0, 1000, -.inf], Y: [0.6931, 1000, 0]}
opsets:
  before 22: {lacks: [bfloat16]}
