op: Relu
summary: Replace each negative element with zero.
note: NaN stays NaN. -0.0 may give either zero.
extends: unary
dtypes: [float, signed]
outputs:
  Y:
    slack: ulp(0) * ((X == 0) & signbit(X)) if T in FLOATS else 0
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
  inexact: false
examples:
  - {X: [-2, 0, 3, -.inf], Y: [0, 0, 3, 0]}
opsets:
  before 14: {lacks: [signed]}
