op: Gather
summary: Take the slices of data along axis that indices names. A negative index counts from the end.
extends: indexed(data)
inputs:
  indices:
    dtype: [int32, int64]
    values: integers(extents(max=3) if length else [0], one_of(0, -length), length - 1)
outputs:
  output: {shape: "[*data.shape[:axis], *indices.shape, *data.shape[axis % data.ndim + 1:]]"}
errors:
  index-in-range: any(indices < -data.shape[axis]) or any(indices >= data.shape[axis])
ours: {index-in-range: false}
examples:
  - {data: [[1, 2], [3, 4]], indices: [-1], axis: 1, output: [[2], [4]]}
  - {data: [[1, 2], [3, 4]], indices: 1, output: [3, 4]}
