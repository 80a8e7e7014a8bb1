op: MeanVarianceNormalization
summary: Subtract the mean over axes, and divide by the standard deviation plus a small number.
note: Before opset 29, the variance may be taken in one pass, as the mean square less the square of the mean.
extends: standardise(X, Y)
let:
  over: "[a % X.ndim for a in axes] or range(X.ndim)"
  working: T if T == "float64" else "float32"
  variance: sum(centred**2, axis=over, keepdims=True) / terms
  sigma: sqrt(variance) + epsilon
  cancelled: 3 * noise * level * abs(sum(X, axis=over, keepdims=True)) / terms + tiny(working)
  one_pass: 0 if opset >= 29 else where(level == 0, 0, cancelled / variance)
draw:
  whole: extents(4) if flag() else extents(min=1, max=6)
inputs:
  X: {shape: whole}
attrs:
  axes: {type: ints, default: [0, 2, 3], draw: "[0, 2, 3] if len(whole) > 3 and flag() else axes(len(whole), min=1)"}
  epsilon: {default: 1.0e-9, draw: "one_of(1e-9, 1e-9, 1e-2, 2)"}
outputs:
  Y:
    accuracy: (1 + z) * drift + z * ((1 - minimum(one_pass, 0.5)) ** -0.5 - 1 + 2 * eps) + t
    undefined: lost | (one_pass >= 0.5)
errors:
  axes-in-range: any([not -X.ndim <= a < X.ndim for a in axes])
undefined:
  repeated-axis: not distinct(over)
  no-axes: opset < 29 and not axes
opsets:
  before 29: {attrs: {epsilon: null}}
typical:
  image: {c: 16, h: 28, whole: "[2, c, h, h]", axes: "one_of([0, 2, 3], [2, 3], [1, 2, 3])"}
  tokens: {s: 16, d: 768, whole: "[1, s, d]", axes: "one_of([-1], [1])"}
examples:
  - {X: [[1, 5], [7, -1]], axes: [1], Y: [[-1, 1], [1, -1]]}
  - {X: [1, 5], axes: [0], epsilon: 2, Y: [-0.5, 0.5]}
