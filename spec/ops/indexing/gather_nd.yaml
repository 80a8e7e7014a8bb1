op: GatherND
summary: Take the slice of data that each tuple along the last axis of indices names, within the tuple's own batch.
source: ONNX
let:
  fixed: batch_dims + indices.shape[-1]
  sizes: data.shape[batch_dims:fixed]
draw:
  batch: extents(one_of(0, 1, 0, 2))
  indexed: extents(one_of(1, 2, 1, 3, 4))
  tuples: "[0] if 0 in indexed else extents(one_of(1, 0, 1, 2))"
inputs:
  data: {shape: "[*batch, *indexed, *extents(one_of(0, 1, 0, 2))]"}
  indices:
    dtype: int64
    values: integers([*batch, *tuples, len(indexed)], one_of(0, [-n for n in indexed]), [n - 1 for n in indexed])
attrs:
  batch_dims: {type: int, default: 0, draw: len(batch)}
outputs:
  output: {shape: "[*indices.shape[:-1], *data.shape[fixed:]]"}
errors:
  batch-dims-in-range: not 0 <= batch_dims < min(data.ndim, indices.ndim)
  same-batch: data.shape[:batch_dims] != indices.shape[:batch_dims]
  tuple-length: not batch_dims < fixed <= data.ndim
  index-in-range: any(indices < [-n for n in sizes]) or any(indices >= sizes)
ours: {index-in-range: false}
typical:
  rows:
    {s: 128, d: 128, n: 64, batch: "one_of([], [2])", indexed: "one_of([s], [2, s])", tuples: [n],
    data: "[*batch, *indexed, d]"}
examples:
  - {data: [[1, 2], [3, 4]], indices: [[1, 0], [0, -1]], output: [3, 2]}
  - {data: [[1, 2], [3, 4]], indices: [[1], [0]], batch_dims: 1, output: [2, 3]}
  - {data: [[1, 2, 3]], indices: [0], batch_dims: 1, error: batch-dims-in-range}
opsets:
  from 29:
    inputs: {indices: {dtype: [int32, int64]}}
