op: CumProd
summary: Take running products along axis, from the end if reverse, and without each element itself if exclusive.
extends: along(x)
since: 26
dtypes: [float, int32, int64, uint32, uint64]
let:
  factors: where(magnitude(x) == 0, 1, magnitude(x))
  roundings: CumSum(cast(factors != 1, "float64"), axis, exclusive=exclusive, reverse=reverse)
  largest: CumProd(maximum(factors, 1), axis, exclusive=exclusive, reverse=reverse)
  smallest: CumProd(minimum(factors, 1), axis, exclusive=exclusive, reverse=reverse)
draw:
  rarity: whole[chosen] // 4 if whole[chosen] > one_of(32, 8) else 0
  units: 1 if T in UNSIGNED else 1 - 2 * integers(whole, 0, 1)
inputs:
  x:
    note: Most factors of a long product are 1 or -1, so that it stays in range.
    shape: null
    values: where(integers(whole, 0, rarity) == rarity, data(whole), cast(units, T)) if rarity else data(whole)
  axis: {dtype: [int32, int64], host: true, values: chosen}
attrs:
  exclusive: {type: int, default: 0, draw: "one_of(0, 1)"}
  reverse: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  y:
    shape: x.shape
    accuracy: maximum(roundings - 1, 0) * (coarse / 2 + fine) * abs(r)
    undefined: >-
      (roundings > 1) & ((largest >= highest(T) / 2) | (smallest < 2 * t)) if T in FLOATS else largest >= highest(T)
    why_undefined: A product may leave the range of its dtype on the way, in some order of the factors.
errors:
  one-axis: axis.size != 1
  axis-in-range: not -x.ndim <= axis.value < x.ndim
undefined:
  axis-in-a-list: axis.ndim > 0
  other-flags: exclusive not in (0, 1) or reverse not in (0, 1)
typical:
  rows: {m: [16, 2], n: [1000, 4096]}
  scores: null
  tall: null
  channels: null
examples:
  - {x: [2, -3, 5], axis: 0, y: [2, -6, -30]}
  - {x: [2, -3, 5], axis: 0, exclusive: 1, reverse: 1, y: [-15, 5, 1]}
