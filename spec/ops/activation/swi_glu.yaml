op: SwiGLU
summary: Multiply the Swish of each element of A by that element of B. Neither broadcasts.
extends: gated
since: 28
let:
  gate: where(alpha * A == -inf, 0, where(isinf(A), A, Swish(A, alpha=alpha)))
  # As in Swish.
  relative: 2 * coarse + 4 * fine + (coarse * magnitude(minimum(alpha * A, 0)) if coarse and alpha != 1 else 0)
  absolute: (4 * fine + t / 2) * minimum(abs(A), 40 / abs(alpha) if alpha else 0)
attrs:
  alpha: {type: float, default: 1.0, draw: "one_of(1, 1.702, 0, -0.5)"}
examples:
  - {A: [0, 1, -1], B: [5, 2, -10], Y: [0, 1.4621, 2.6894]}
  - {A: [2], B: [-1], alpha: 0.5, Y: [-1.4621]}
  - {A: [1, 2], B: [1], error: same-shape}
