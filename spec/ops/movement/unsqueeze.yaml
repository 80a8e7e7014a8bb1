op: Unsqueeze
summary: Insert axes of extent 1. The entries of axes, in any order, are their positions in the result.
source: ONNX
dtypes: [any, small]
let:
  rank: data.ndim + axes.size
  added: "[i % rank for i in axes.values]"
draw:
  number: min(one_of(1, 2, 3, 4, 0), 8 - data.ndim)
inputs:
  data: {shape: extents(max=7)}
  axes: {host: true, dtype: int64, values: "axes(data.ndim + number, min=number, max=number)"}
outputs:
  expanded: {view: true, shape: "[1 if i in added else data.shape[i - sum(j < i for j in added)] for i in range(rank)]"}
errors:
  axes-in-range: any(not -rank <= i < rank for i in axes.values)
  distinct-axes: not distinct(added)
undefined:
  flat-axes: axes.ndim != 1
laws:
  squeeze-undoes-it: {holds: "Squeeze(expanded, axes) == data", when: axes.size > 0}
ours: {distinct-axes: false}
typical:
  mask: {q: 64, k: 512, data: [q, k], axes: "one_of([0], [0, 1], [-1])"}
examples:
  - {data: [1, 2], axes: [-1, 0], expanded: [[[1], [2]]]}
  - {data: [1, 2], axes: [0, -3], error: distinct-axes}
opsets:
  before 21: {lacks: [float8]}
