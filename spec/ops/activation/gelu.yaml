op: Gelu
summary: Multiply each element by the standard normal distribution function of it, or by its estimate through tanh.
note: At -inf the formula gives NaN and the limit is zero; either is right.
extends: unary
since: 20
let:
  # ONNX's own expansion of the estimate holds its constants in float32, which shows in float64.
  rounded_constants: 5e-9 * (abs(X) < 8) if T == "float64" and approximate == "tanh" else 0
  # A 16-bit kernel may round 1 + erf, or 1 + tanh, to its own dtype.
  cancelling: coarse / 4 * (abs(X) < 8) if coarse else 0
attrs:
  approximate: {type: string, default: none, draw: 'one_of("none", "tanh")'}
outputs:
  Y:
    accuracy: 2 * coarse * abs(r) + (4 * fine + rounded_constants + cancelling) * magnitude(X) + t
    also: "[where(X == -inf, 0, r)] if any(X == -inf) else []"
errors:
  known-approximation: approximate not in ("none", "tanh")
examples:
  - {X: [0, 1, -2], approximate: none, Y: [0, 0.8413, -0.0455]}
  - {X: [0, 1, -2], approximate: tanh, Y: [0, 0.8412, -0.0454]}
