op: DepthConcat
summary: Join 4-D tensors along their channel axis, and return their channel counts too.
extends: depth
draw:
  others: extents(3)
inputs:
  inputs: {variadic: true, shape: "[insert(others, axis, extent()) for _ in range(count())]"}
outputs:
  y: {shape: "replace(inputs[0].shape, axis, sum(x.shape[axis] for x in inputs))"}
  dimensions: {host: true, dtype: int32, shape: "[len(inputs)]"}
errors:
  has-inputs: {when: len(inputs) == 0, raises: InvalidArgument}
  rank-four: {when: any(x.ndim != 4 for x in inputs), raises: InvalidArgument}
  same-dtype: {when: not same(x.dtype for x in inputs), raises: InvalidArgument}
  same-extents: {when: "not same(without(x.shape, axis) for x in inputs)", raises: InvalidArgument}
laws:
  split-undoes-it: DepthSplit(y, dimensions, order=order) == inputs
ours:
  errors: Caffe2 aborts on this call or does not check it; opconform demands an error.
  accepts-valid: If a tensor is empty or Caffe2 lacks the dtype, the demand is opconform's.
  crash: If a tensor is empty or the call is invalid, the demand is opconform's; Caffe2 may abort.
typical:
  inception: {c: 64, e: 32, h: 14, inputs: "[insert([1, h, h], axis, n) for n in (c, e, e, c)]"}
examples:
  - {inputs: [[[[[1]]]], [[[[2, 3]]]]], y: [[[[1, 2, 3]]]], dimensions: [1, 2]}
