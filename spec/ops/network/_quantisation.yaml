# A scale and a zero point for the whole of x, for each index of an axis, or for each block along it.
parameters: [scale, zero]
source: ONNX
let:
  per_tensor: scale.shape == () or scale.shape == (1,) and block_size == 0
  blocks: replace(x.shape, axis, ceil_div(x.shape[axis], block_size))
  spread: DequantizeLinear(full(x.shape, 1), cast(scale, "float64"), axis=axis, block_size=block_size)
draw:
  grain: one_of("tensor", "axis", "block")
  outer: extents(max=3) if flag() else [extent()]
  inner: extents(max=3) if flag() else []
  whole: extents() if grain == "tensor" else [*outer, extent(), *inner]
  shared: >-
    [] if grain == "tensor" else [whole[axis]] if grain == "axis"
    else replace(whole, axis, ceil_div(whole[axis], block_size))
inputs:
  x: {shape: whole}
  scale:
    values: 2.0 ** integers(shared, 0 if own_dtype() == "int32" else one_of(0, -2, -9), 2) if flag() else data(shared)
  zero: {optional: true}
attrs:
  axis: {type: int, default: 1, draw: '1 if grain == "tensor" else one_of(len(outer), -1 - len(inner))'}
  block_size: {type: int, default: 0, draw: 'one_of(2, 1, 3, 4, 16, 32) if grain == "block" else 0'}
errors:
  zero-point-shape: zero is not None and zero.shape != scale.shape and [*zero.shape, *scale.shape] != [1]
  block-size-not-negative: scale.size != 1 and block_size < 0
  axis-in-range: scale.size != 1 and x.ndim != 1 and not -x.ndim <= axis < x.ndim
  scale-shape: >-
    not per_tensor and block_size >= 0 and -x.ndim <= axis < x.ndim
    and list(scale.shape) != (blocks if block_size else [x.shape[axis]])
undefined:
  blocks-of-one-scale: block_size < 0 or block_size and scale.shape in ((), (1,))
  unused-axis: not per_tensor and not -x.ndim <= axis < x.ndim
opsets:
  before 21:
    lacks: [int16, uint16]
    draw: {grain: 'one_of("tensor", "axis")'}
    attrs: {block_size: null}
    typical: {blocks: null}
typical:
  activations: {s: [32, 1], d: [768, 4096], grain: '"tensor"', whole: [1, s, d]}
  weights: &weights {n: [64, 8], k: [256, 2048], grain: '"axis"', whole: [n, k], axis: "one_of(0, 1, -1)"}
  blocks: {<<: *weights, n: 16, k: [256, 384], grain: '"block"', block_size: "one_of(32, 16, 128)"}
  image: {c: 32, h: 14, grain: '"axis"', whole: [2, c, h, h], axis: 1}
