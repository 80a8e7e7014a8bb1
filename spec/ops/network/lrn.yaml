op: LRN
summary: Divide each element by a power of bias plus alpha times the mean square of the size channels around it.
note: An even size takes one channel more after the element's own than before it. Missing channels count as zero.
source: ONNX
dtypes: float
let:
  working: T if T == "float64" else "float32"
  planes: reshape(X, [*X.shape[:2], prod(X.shape[2:])])
  region: sliding(planes.shape[1:], [size, 1], None, None, [(size - 1) // 2, 0, size // 2, 0], "NOTSET")
  squares: reshape(sum(windowed(magnitude(planes) ** 2, region, 0), axis=[0, 1]), X.shape)
  base: bias + alpha / size * squares
  exponent: abs(beta * log(base))
inputs:
  X: {shape: "[extent(narrow=True), extent(), *(extents(2) if flag() else extents(min=1, max=4))]"}
attrs:
  alpha: {type: float, default: 1.0e-4, draw: "one_of(1, 1e-4, 0.1)"}
  beta: {type: float, default: 0.75, draw: "one_of(0.75, 0.5, 1, 1.3)"}
  bias: {type: float, default: 1, draw: "one_of(1, 2, 0.01)"}
  size: {type: int, required: true, draw: "one_of(3, 5, 1, 2, 4, 9)"}
outputs:
  Y:
    shape: X.shape
    note: In every dtype, alpha may be divided by size in float32.
    accuracy: >-
      abs(r) * (abs(beta) * (sum_factor(size) + 2**-24 * (1 - bias / base)) + 2 * coarse + (16 + 2 * exponent) * fine)
      + t
    undefined: >-
      (maximum(squares, base) >= highest(working) / 2) | (exponent >= -log(tiny(working)))
      | (base * epsilon(working) < tiny(working) * (1 + alpha)) | (beta == 0 and ~isfinite(r))
errors:
  has-channels: X.ndim < 2
  positive-size: size < 1
undefined:
  no-plane: X.ndim == 2
  negative-base: alpha < 0 or bias < 0
  too-costly: size > 1025 or size * X.size > max(2**22, 16 * X.size)
typical:
  alexnet: {c: 96, h: 13, X: "[one_of(1, 2), c, h, h]", size: 5, beta: 0.75}
examples:
  - {X: [[[1], [2], [-2]]], size: 2, alpha: 2, beta: 1, bias: 4, Y: [[[0.1111], [0.1667], [-0.25]]]}
