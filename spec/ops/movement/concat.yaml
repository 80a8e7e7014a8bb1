op: Concat
summary: Join tensors along an axis. They must agree in every other extent.
source: ONNX
draw:
  others: extents(max=7)
inputs:
  inputs: {variadic: true, shape: "[insert(others, axis, extent()) for _ in range(count())]"}
attrs:
  axis: {type: int, required: true, draw: axis(len(others) + 1)}
outputs:
  concat_result: {shape: "replace(inputs[0].shape, axis, sum(x.shape[axis] for x in inputs))"}
errors:
  has-inputs: len(inputs) == 0
  same-rank: not same(x.ndim for x in inputs)
  axis-in-range: not -inputs[0].ndim <= axis < inputs[0].ndim
  same-extents: not same(without(x.shape, axis) for x in inputs)
laws:
  split-undoes-it: Split(concat_result, [x.shape[axis] for x in inputs], axis=axis) == inputs
typical:
  cache: {h: 4, s: [127, 512], d: [64, 16], inputs: [[1, h, s, d], [1, h, 1, d]], axis: "one_of(2, -2)"}
  features:
    {s: 16, d: [64, 768], e: [64, 256], inputs: "[[1, s, d], [1, s, e], [1, s, d]][:one_of(2, 3)]",
    axis: "one_of(-1, 2)"}
  channels: {c: 64, e: 32, h: 8, n: 2, inputs: "[[n, c, h, h], *[[n, e, h, h]] * one_of(1, 3)]", axis: 1}
  batch: {m: 16, d: 256, inputs: "[[m, d]] * count(min=2)", axis: 0}
examples:
  - {inputs: [[[1], [2]], [[3, 4], [5, 6]]], axis: -1, concat_result: [[1, 3, 4], [2, 5, 6]]}
  - {inputs: [[[1, 2]], []], axis: 0, error: same-rank}
