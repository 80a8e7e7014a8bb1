op: GlobalAveragePool
summary: Average each channel of each image over all its spatial axes.
source: ONNX
dtypes: float
data: [sparse, offset]
let:
  terms: prod(X.shape[2:])
  magnitudes: sum(magnitude(X), axis=range(2, X.ndim), keepdims=True)
inputs:
  X: {shape: "[extent(), extent(), *extents(min=1, max=6, empty=False)]"}
outputs:
  Y:
    shape: "[*X.shape[:2], *[1] * (X.ndim - 2)]"
    accuracy: sum_bound(sum(X != 0, axis=range(2, X.ndim), keepdims=True), magnitudes / terms, total=2 * abs(r))
    undefined: T != "float16" and magnitudes >= highest(T) / 2
errors:
  has-channels: X.ndim < 2
undefined:
  no-plane: X.ndim == 2 or terms == 0
typical:
  head: {c: [1280, 64], h: [7, 14], X: "[one_of(1, 2), c, h, h]"}
  squeeze: {c: 16, h: 56, w: 56, X: "[one_of(1, 2), c, h, w]"}
  audio: {c: 32, n: 400, X: [2, c, n]}
examples:
  - {X: [[[1, 2, 6], [0, 0, -3]]], Y: [[[3], [-1]]]}
opsets:
  before 22: {lacks: [bfloat16]}
