parameters: [X, Y]
source: ONNX
dtypes: float
inputs:
  X: {shape: extents()}
outputs:
  Y: {shape: X.shape}
inplace: {allowed: X}
typical:
  tokens: {s: [96, 1], d: [768, 11008], X: [1, s, d]}
  image: {c: [64, 3], h: [28, 64], X: [1, c, h, h]}
