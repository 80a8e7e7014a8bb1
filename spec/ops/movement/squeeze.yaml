op: Squeeze
summary: Remove the axes named, which must have extent 1; without axes, remove every axis of extent 1.
source: ONNX
dtypes: [any, small]
let:
  dropped: "[i for i, n in enumerate(data.shape) if n == 1] if axes is None else axes.values"
draw:
  ones: "[i for i in axes(data.ndim, min=data.ndim) if data.shape[i] == 1]"
inputs:
  data: {shape: "[one_of(n, n, 1) for n in extents()]"}
  axes: {host: true, optional: true, dtype: int64, values: "maybe(ones[:integer(1, len(ones))]) if ones else None"}
outputs:
  squeezed: {view: true, shape: "without(data.shape, *dropped)"}
errors:
  axes-in-range: any(not -data.ndim <= i < data.ndim for i in dropped)
  extent-one: any(data.shape[i] != 1 for i in dropped)
undefined:
  flat-axes: axes is not None and axes.ndim != 1
  repeated-axis: not distinct(i % data.ndim for i in dropped)
  empty-axes: not dropped and 1 in data.shape
laws:
  unsqueeze-undoes-it: Unsqueeze(squeezed, dropped) == data
ours: {extent-one: false}
typical:
  head: {n: 16, c: 1280, data: [n, c, 1, 1], axes: "one_of([2, 3], [-1], None)"}
examples:
  - {data: [[[1], [2]]], axes: [-1], squeezed: [[1, 2]]}
  - {data: [[[1], [2]]], squeezed: [1, 2]}
opsets:
  before 21: {lacks: [float8]}
