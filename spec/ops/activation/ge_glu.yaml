op: GeGLU
summary: Multiply the Gelu of each element of A by that element of B. Neither broadcasts.
extends: gated
since: 29
let:
  gate: where(A == -inf, 0, Gelu(A, approximate=approximate))
  # A 16-bit kernel may round the gate, but it must compute it in float32.
  relative: coarse + 4 * fine
  # ONNX's own expansion of the estimate holds its constants in float32, which shows in float64.
  rounded_constants: 5e-9 * (abs(A) < 8) if T == "float64" and approximate == "tanh" else 0
  absolute: (4 * fine + rounded_constants) * minimum(abs(A), 40)
attrs:
  approximate: {type: string, default: none, draw: 'one_of("none", "tanh")'}
errors:
  known-approximation: approximate not in ("none", "tanh")
ours:
  same-shape: false
  known-approximation: false
examples:
  - {A: [0, 1, -2], B: [5, 10, -100], Y: [0, 8.4134, 4.55]}
  - {A: [0, 1, -2], B: [5, 10, -100], approximate: tanh, Y: [0, 8.4119, 4.5402]}
