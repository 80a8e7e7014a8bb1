op: Gelu
summary: Multiply each element by the standard normal distribution function of it, or by its estimate through tanh.
note: At -inf the formula gives NaN and the limit is zero, so it is not judged.
extends: unary
let:
  # ONNX's own expansion of the estimate holds its constants in float32, which shows in float64.
  rounded_constants: 5e-9 * (abs(X) < 8) if T == "float64" and approximate == "tanh" else 0
attrs:
  approximate: {type: string, default: none, draw: 'one_of("none", "tanh")'}
outputs:
  Y: {accuracy: (4 * eps + rounded_constants) * abs(X) + t, undefined: X == -inf}
errors:
  known-approximation: approximate not in ("none", "tanh")
examples:
  - {X: [0, 1, -2], approximate: none, Y: [0, 0.8413, -0.0455]}
  - {X: [0, 1, -2], approximate: tanh, Y: [0, 0.8412, -0.0454]}
