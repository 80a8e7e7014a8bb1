op: CumSum
summary: Take running sums along axis, from the end if reverse, and without each element itself if exclusive.
extends: along(x)
dtypes: [float, int32, int64, uint32, uint64]
data: [sparse, odd, cancelling]
let:
  magnitudes: CumSum(magnitude(x), axis, exclusive=exclusive, reverse=reverse)
inputs:
  axis: {dtype: [int32, int64], host: true, values: chosen}
attrs:
  exclusive: {type: int, default: 0, draw: "one_of(0, 1)"}
  reverse: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  y:
    shape: x.shape
    accuracy: sum_bound(x.shape[axis.value], magnitudes, exact=integral(x), total=abs(r))
    undefined: T not in FLOATS and magnitudes >= highest(T)
errors:
  one-axis: axis.size != 1
  axis-in-range: not -x.ndim <= axis.value < x.ndim
undefined:
  axis-in-a-list: axis.ndim > 0
  other-flags: exclusive not in (0, 1) or reverse not in (0, 1)
examples:
  - {x: [2, 3, 5], axis: 0, exclusive: 1, reverse: 1, y: [8, 5, 0]}
opsets:
  before 14: {lacks: [float16, bfloat16]}
