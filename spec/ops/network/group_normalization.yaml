op: GroupNormalization
summary: Bring each group of channels of each image to mean 0 and variance 1, then scale and shift each channel.
note: Before opset 21, the channels of a group share one scale and one bias.
extends: standardise(X, Y)
since: 18
let:
  length: X.shape[1] if opset >= 21 else num_groups
  split: "[X.shape[0], num_groups, X.shape[1] // num_groups]"
  column: "[X.shape[1], *[1] * (X.ndim - 2)]"
  groups: reshape(X, [*split[:2], split[2] * prod(X.shape[2:])])
  terms: max(1, groups.shape[2])
  mean: sum(groups, axis=2, keepdims=True) / terms
  variance: sum((groups - mean) ** 2, axis=2, keepdims=True) / terms
  centred: X - reshape(full(split, mean), [split[0], *column])
  sigma: reshape(full(split, sqrt(variance + epsilon)), [split[0], *column])
  level: reshape(full(split, sum(magnitude(groups), axis=2, keepdims=True) / terms), [split[0], *column])
  gain: reshape(full(split[1:], reshape(abs(scale), [num_groups, -1])), column)
  shift: reshape(full(split[1:], reshape(abs(bias), [num_groups, -1])), column)
  stash: '"float16" if stash_type == 10 else "bfloat16" if stash_type == 16 else "float32"'
  working: T if T == "float64" and (stash_type == 11 or opset < 21) else stash
inputs:
  X: {shape: "[extent(narrow=True), num_groups * extent(min=1), *extents(min=1, max=4)]"}
  scale: {shape: "[length]"}
  bias: {shape: "[length]"}
attrs:
  num_groups: {type: int, required: true, draw: extent(min=1)}
  stash_type:
    note: The code of a float type.
    type: int
    default: 1
    draw: one_of(1, 1, 1, 11, 10, 16) if X.size < 4096 else 1
errors:
  has-channels: X.ndim < 2
  positive-groups: num_groups < 1
  channels-divisible: X.shape[1] % num_groups != 0
  scale-shape: scale.shape != (length,)
  bias-shape: bias.shape != (length,)
undefined:
  no-plane: X.ndim == 2
  groups-of-nothing: X.shape[1] == 0
  other-stash-type: stash_type not in (1, 10, 11, 16)
opsets:
  before 21:
    attrs: {stash_type: null}
    examples:
      - {X: [[[1], [5], [7], [-1]]], scale: [2, 3], bias: [10, 20], num_groups: 2, Y: [[[8], [12], [23], [17]]]}
typical:
  diffusion: &image
    {c: [10, 4], h: [8, 16], num_groups: 32, X: "[one_of(2, 1), 32 * c, h, h]"}
  audio: {<<: *image, c: 16, h: 512, num_groups: "one_of(1, 4)", X: "[1, num_groups * c, h]"}
examples:
  - {X: [[[1], [5], [7], [-1]]], scale: [2, 1, 3, 4], bias: [10, 0, 20, 0], num_groups: 2, Y: [[[8], [1], [23], [-4]]]}
