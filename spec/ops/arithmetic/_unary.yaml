parameters: [X, Y]
source: ONNX
dtypes: float
inputs:
  X: {shape: extents()}
outputs:
  Y: {shape: X.shape}
inplace: {allowed: X}
typical:
  tokens: {s: [128, 1], d: [1024, 11008], X: [1, s, d]}
  image: {c: 64, h: 14, X: [2, c, h, h]}
