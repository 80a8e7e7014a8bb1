op: Sigmoid
summary: The logistic function of each element, 1 / (1 + exp(-x)).
extends: unary
outputs:
  Y: {accuracy: 2 * coarse * r + 4 * fine + t / 2}
examples:
  - {X: [0, 1, -.inf, 1000], Y: [0.5, 0.7311, 0, 1]}
