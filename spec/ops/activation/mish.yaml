op: Mish
summary: Multiply each element x by tanh(log(1 + exp(x))).
note: At -inf the formula gives NaN and the limit is zero; either is right.
extends: unary
since: 18
opsets:
  before 22: {lacks: [bfloat16]}
outputs:
  Y:
    accuracy: (2 * coarse + 4 * fine) * abs(r) + 4 * fine * minimum(abs(X), 40) + t
    also: "[where(X == -inf, 0, r)] if any(X == -inf) else []"
examples:
  - {X: [0, 1, -1, 1000], Y: [0, 0.8651, -0.3034, 1000]}
