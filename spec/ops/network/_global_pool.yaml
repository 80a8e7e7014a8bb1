# One value for each channel of each image.
source: ONNX
dtypes: float
let:
  over: range(2, X.ndim)
  terms: prod(X.shape[2:])
inputs:
  X: {shape: "[extent(), extent(), *extents(min=1, max=6, empty=False)]"}
outputs:
  Y: {shape: "[*X.shape[:2], *[1] * (X.ndim - 2)]"}
errors:
  has-channels: X.ndim < 2
undefined:
  no-plane: X.ndim == 2 or terms == 0
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  head: {c: [1280, 64], h: [7, 14], X: "[one_of(1, 2), c, h, h]"}
  squeeze: {c: 16, h: 56, w: 56, X: "[one_of(1, 2), c, h, w]"}
  audio: {c: 32, n: 400, X: [2, c, n]}
