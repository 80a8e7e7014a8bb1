op: HardSigmoid
summary: The value of alpha * x + beta for each element, held between 0 and 1.
extends: unary
let:
  # Past this size the result is 0 or 1, and the error stops growing.
  product: minimum(abs(alpha * X), 1 + abs(beta))
attrs:
  alpha: {type: float, default: 0.2, draw: "one_of(0.2, 0.5, 1 / 6, 0.003, 3, 0, -0.25)"}
  beta: {type: float, default: 0.5, draw: "one_of(0.5, 0.6, 0, 2, -1)"}
outputs:
  Y:
    note: An infinity times an alpha of 0 may give NaN, or count as 0, or keep its sign.
    accuracy: (coarse + 2 * fine) * (product + abs(beta)) + t
    also: "[where(isinf(X), y, r) for y in (clamp(beta, 0, 1), 0, 1)] if alpha == 0 else []"
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
examples:
  - {X: [-3, 1, 3], alpha: 0.25, beta: 0.6, Y: [0, 0.85, 1]}
opsets:
  before 22: {lacks: [bfloat16]}
