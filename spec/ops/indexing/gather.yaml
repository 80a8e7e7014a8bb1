op: Gather
summary: Take the slices of data along axis that indices names. A negative index counts from the end.
source: ONNX
draw:
  outer: extents(max=3)
  length: extent(min=1)
  inner: extents(max=3)
inputs:
  data: {shape: "[*outer, length, *inner]"}
  indices: {dtype: [int32, int64], values: "integers(extents(max=2), one_of(0, -length), length - 1)"}
attrs:
  axis: {type: int, default: 0, draw: "one_of(len(outer), -1 - len(inner))"}
outputs:
  output: {shape: "[*data.shape[:axis], *indices.shape, *data.shape[axis % data.ndim + 1:]]"}
errors:
  axis-in-range: not -data.ndim <= axis < data.ndim
  index-in-range: any(indices < -data.shape[axis]) or any(indices >= data.shape[axis])
examples:
  - {data: [[1, 2], [3, 4]], indices: [-1], axis: 1, output: [[2], [4]]}
