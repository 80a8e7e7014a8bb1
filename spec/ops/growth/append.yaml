op: Append
summary: Add rows to the end of x, in place, with amortised growth.
source: Caffe2
inputs:
  x: {shape: extents(min=1)}
  rows: {shape: "[extent(), *x.shape[1:]]"}
outputs:
  y: {shape: "[x.shape[0] + rows.shape[0], *x.shape[1:]]", value: "Concat([x, rows], axis=0)"}
inplace:
  required: x
  amortised: {when: "True", step: {rows: "data([count, *x.shape[1:]])"}}
errors:
  has-a-dimension: {when: x.ndim == 0, raises: InvalidArgument}
  same-rank: {when: rows.ndim != x.ndim, raises: InvalidArgument}
  same-extents: {when: "rows.shape[1:] != x.shape[1:]", raises: InvalidArgument}
  same-dtype: {when: rows.dtype != x.dtype, raises: InvalidArgument}
typical:
  cache: {s: 128, d: 128, n: [1, 16], x: [s, d], rows: [n, d]}
examples:
  - {x: [[1, 2]], rows: [[3, 4], [5, 6]], y: [[1, 2], [3, 4], [5, 6]]}
  - {x: {shape: [0, 2]}, rows: [[1, 2, 3]], error: same-extents}
  - {x: 1, rows: 2, error: has-a-dimension}
