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
examples:
  - {inputs: [[[1], [2]], [[3, 4], [5, 6]]], axis: -1, concat_result: [[1, 3, 4], [2, 5, 6]]}
  - {inputs: [[[1, 2]], []], axis: 0, error: same-rank}
