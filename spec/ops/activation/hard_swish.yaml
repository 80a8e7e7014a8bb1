op: HardSwish
summary: Multiply each element x by x / 6 + 1 / 2, held between 0 and 1.
note: At -inf the formula gives NaN and the limit is zero; either is right.
extends: unary
since: 14
let:
  # ONNX's own expansion holds 1 / 6 in float32, which shows in float64.
  rounded_slope: where(abs(X) <= 3, 5e-9 * abs(X), 0) if T == "float64" else 0
outputs:
  Y:
    accuracy: 2 * coarse * abs(r) + (4 * fine + rounded_slope) * magnitude(X) + coarse * (abs(X) <= 3) * abs(X) / 2 + t
    also: "[where(X == -inf, 0, r)] if any(X == -inf) else []"
examples:
  - {X: [-4, -1.5, 1.5, 4], Y: [0, -0.375, 1.125, 4]}
opsets:
  before 22: {lacks: [bfloat16]}
