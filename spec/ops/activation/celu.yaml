op: Celu
summary: Replace each negative element x with alpha * (exp(x / alpha) - 1), and keep the others.
extends: unary
dtypes: [float32]
opsets:
  from 28: {dtypes: float}
let:
  # With a negative alpha the exponential grows, and so does the effect of rounding its argument.
  growth: 1 + magnitude(minimum(X, 0) / alpha) if alpha < 0 else 1
attrs:
  alpha: {type: float, default: 1.0, draw: "one_of(1, 2, 0.3, -1.5)"}
outputs:
  Y:
    note: With a negative alpha, ONNX's expansion bends the positive side and its formula the negative. Either is right.
    accuracy: growth * ((2 * coarse + 4 * fine) * abs(r) + 4 * fine * abs(alpha)) + t
    also: "[-Celu(-X, alpha=-alpha)] if alpha < 0 else []"
undefined:
  division-by-zero: alpha == 0
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
examples:
  - {X: [-2, 3, -.inf], alpha: 2, Y: [-1.2642, 3, -2]}
