op: DepthSplit
summary: Cut a 4-D tensor along its channel axis, into one tensor for each entry of dimensions.
extends: depth
inputs:
  x: {shape: "insert(extents(3), axis, sum(dimensions))"}
  dimensions: {host: true, dtype: int32, values: "[extent() for _ in range(count())]"}
outputs:
  parts: {variadic: true, shape: "[replace(x.shape, axis, depth) for depth in dimensions.values]"}
errors:
  rank-four: {when: x.ndim != 4, raises: InvalidArgument}
  int32-dimensions: {when: dimensions.dtype != "int32", raises: InvalidArgument}
  flat-dimensions: {when: dimensions.ndim != 1, raises: InvalidArgument}
  has-dimensions: {when: dimensions.size == 0, raises: InvalidArgument}
  not-negative: {when: any(dimensions < 0), raises: InvalidArgument}
  sums-to-channels: {when: "sum(dimensions) != x.shape[axis]", raises: InvalidArgument}
laws:
  concat-undoes-it: DepthConcat(parts, order=order) == (x, dimensions)
ours:
  errors: Caffe2 aborts on this call or does not check it; opconform demands an error.
  accepts-valid: If a tensor is empty or Caffe2 lacks the dtype, the demand is opconform's.
  crash: If a tensor is empty or the call is invalid, the demand is opconform's; Caffe2 may abort.
typical:
  inception: {c: 64, e: 32, h: 14, dimensions: [c, e, e, c], x: "insert([1, h, h], axis, sum(dimensions))"}
examples:
  - {x: [[[[1, 2, 3]]]], dimensions: [1, 2], parts: [[[[[1]]]], [[[[2, 3]]]]]}
  - {x: {shape: [1, 1, 1, 0]}, dimensions: [], error: has-dimensions}
  - {x: [[[[1]]]], dimensions: [2147483647, 2147483647, 3], error: sums-to-channels}
