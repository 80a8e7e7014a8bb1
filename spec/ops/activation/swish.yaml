op: Swish
summary: Multiply each element x by the logistic function of alpha * x.
note: Where the formula multiplies an infinity by zero, NaN and the limit are both right.
extends: unary
since: 24
let:
  # A 16-bit kernel may round alpha * x, which counts where the logistic function is small.
  rounded_product: coarse * magnitude(minimum(alpha * X, 0)) if coarse and alpha != 1 else 0
  # Sigmoid's own error, times x. It stops growing where that function has long been 0 or 1.
  absolute: (4 * fine + t / 2) * minimum(abs(X), 40 / abs(alpha) if alpha else 0)
attrs:
  alpha: {type: float, default: 1.0, draw: "one_of(1, 1.702, 0, -0.5)"}
outputs:
  Y:
    accuracy: (2 * coarse + 4 * fine + rounded_product) * abs(r) + absolute + t
    also: "[where(alpha * X == -inf, 0, where(isinf(X), X, r))] if any(isinf(X)) else []"
examples:
  - {X: [0, 1, -1, 1000], Y: [0, 0.7311, -0.2689, 1000]}
  - {X: [2], alpha: 0.5, Y: [1.4621]}
