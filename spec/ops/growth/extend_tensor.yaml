op: ExtendTensor
summary: Append max(indices) + 1 - x.size rows of zeros to x, in place, if that is positive.
note: Above rank 1 this counts elements but adds rows, as the original does. Empty indices change nothing.
source: Caffe2
draw:
  largest: x.size - 1 + (extent() if integer(0, 3) < 3 else -integer(0, 3))
inputs:
  x: {shape: extents(min=1)}
  indices: {dtype: int32, values: "integers(extents(x.ndim), min(largest, one_of(0, -9, INT32_MIN)), largest)"}
attrs:
  growthPct: {type: int, default: 40, draw: "one_of(40, 0, 1, 100, 1000, -1, -200)"}
outputs:
  y: {shape: "[x.shape[0] + max(0, max(indices, initial=-1) + 1 - x.size), *x.shape[1:]]"}
inplace:
  required: x
  amortised: {when: growthPct >= 40, step: {indices: "full([1] * x.ndim, x.size + count - 1)"}}
errors:
  int32-indices: {when: indices.dtype != "int32", raises: InvalidArgument}
  has-a-dimension: {when: indices.ndim == 0, raises: InvalidArgument}
  same-rank: {when: indices.ndim != x.ndim, raises: InvalidArgument}
undefined:
  largest-index: any(indices == INT32_MAX)
  beyond-memory: growthPct > 1001
ours:
  accepts-valid: &empty If indices is empty, the demand is opconform's; Caffe2 does not define that call.
  shape: *empty
  crash: *empty
typical:
  table: {v: 4096, n: 256, x: [v], indices: "integers([n], 0, 2 * v)"}
examples:
  - {x: [1, 2], indices: [0, 3], y: [1, 2, 0, 0]}
  - {x: [[1, 2]], indices: [[3]], y: [[1, 2], [0, 0], [0, 0]]}
  - {x: 1, indices: 0, error: has-a-dimension}
