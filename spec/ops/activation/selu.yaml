op: Selu
summary: Replace each negative element x with alpha * (exp(x) - 1), then multiply every element by gamma.
extends: unary
opsets:
  before 22: {lacks: [bfloat16]}
attrs:
  alpha: {type: float, default: 1.6732632, draw: "one_of(1.6732632, 2, 0, -0.5)"}
  gamma: {type: float, default: 1.050701, draw: "one_of(1.050701, 3, -0.3)"}
outputs:
  Y:
    note: A 16-bit kernel may round alpha and gamma to its own dtype first.
    accuracy: (2.5 * coarse + 4 * fine) * abs(r) + 4 * fine * abs(alpha * gamma) * (X <= 0) + ulp(0)
examples:
  - {X: [-1, 2, -.inf], Y: [-1.1113, 2.1014, -1.7581]}
  - {X: [-1, 2], alpha: 2, gamma: 3, Y: [-3.7927, 6]}
