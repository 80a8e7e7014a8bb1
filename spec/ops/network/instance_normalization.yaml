op: InstanceNormalization
summary: Bring each channel of each image to mean 0 and variance 1, then scale and shift it.
extends: standardise(input, output)
let:
  over: range(2, input.ndim)
  gain: reshape(abs(scale), [scale.size, *[1] * len(over)])
  shift: reshape(abs(B), [B.size, *[1] * len(over)])
  working: T if T == "float64" else "float32"
inputs:
  input: {shape: "[extent(), extent(), *extents(min=1, max=6)]"}
  scale: {shape: "input.shape[1:2]"}
  B: {shape: "input.shape[1:2]"}
errors:
  has-channels: input.ndim < 2
  scale-shape: scale.shape != input.shape[1:2]
  bias-shape: B.shape != input.shape[1:2]
undefined:
  no-plane: input.ndim == 2
typical:
  image: {c: [16, 64], h: [32, 8], w: [32, 8], input: "[one_of(2, 1), c, h, w]"}
  groups: {g: 8, n: 4096, input: "[one_of(2, 1), g, n]"}
examples:
  - {input: [[[1, 5], [7, -1]]], scale: [2, 3], B: [10, 20], output: [[[8, 12], [23, 17]]]}
opsets:
  before 22: {lacks: [bfloat16]}
