parameters: [X, Y]
source: ONNX
dtypes: float
inputs:
  X: {shape: extents()}
outputs:
  Y: {shape: X.shape}
inplace: {allowed: X}
