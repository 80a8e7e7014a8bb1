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
typical:
  embedding:
    {v: [512, 64], d: [128, 768], s: [128, 16], outer: [], length: v, inner: [d],
    indices: "integers(one_of([s], [2, s]), one_of(0, 0, -v), v - 1)"}
  token: {s: 64, d: 256, outer: [2], length: s, inner: [d], indices: "integers(one_of([], [8]), -s, s - 1)"}
  columns: {m: 32, v: 1024, s: 64, outer: [m], length: v, inner: [], indices: "integers([s], one_of(0, -v), v - 1)"}
examples:
  - {data: [[1, 2], [3, 4]], indices: [-1], axis: 1, output: [[2], [4]]}
  - {data: [[1, 2], [3, 4]], indices: 1, output: [3, 4]}
