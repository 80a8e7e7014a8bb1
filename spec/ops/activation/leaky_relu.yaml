op: LeakyRelu
summary: Multiply each negative element by alpha, and keep the others.
extends: unary
attrs:
  alpha: {type: float, default: 0.01, draw: "one_of(0.01, 0.3, 0, 1, 2.5, -0.5)"}
outputs:
  Y:
    note: A 16-bit kernel may round alpha to its own dtype first.
    accuracy: (2 if bits(T) == 16 else 1) * ulp(r) * (X < 0)
    also: "[where(X == -inf, 0, r)] if alpha == 0 else []"
examples:
  - {X: [-2, 0, 3], alpha: 2.5, Y: [-5, 0, 3]}
opsets:
  before 16: {lacks: [bfloat16]}
