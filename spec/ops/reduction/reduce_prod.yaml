op: ReduceProd
summary: Multiply the elements along axes, or along all axes if none is named. A product of nothing is 1.
extends: reduce
let:
  factors: where(magnitude(data) == 0, 1, magnitude(data))
  largest: prod(maximum(factors, 1), axis=over, keepdims=keepdims)
  smallest: prod(minimum(factors, 1), axis=over, keepdims=keepdims)
draw:
  length: prod([shape[a] for a in listed] if listed else shape)
  rarity: length // 3 if length > one_of(4, 32) else 0
  units: 1 if T in UNSIGNED else 1 - 2 * integers(shape, 0, 1)
inputs:
  data:
    note: Most factors of a long product are 1 or -1, so that it stays in range.
    shape: null
    values: where(integers(shape, 0, rarity) == rarity, data(shape), cast(units, T)) if rarity else data(shape)
outputs:
  reduced:
    accuracy: sum(abs(data) != 1, axis=over, keepdims=keepdims) * (coarse / 2 + fine) * abs(r) if terms > 1 else 0
    undefined: terms > 1 and (largest >= highest(T) / (2 if T in FLOATS else 1)) | (smallest < 2 * t)
    why_undefined: A product may leave the range of its dtype on the way, in some order of the factors.
examples:
  - {data: [[1, 2], [3, -4]], axes: [1], reduced: [[2], [-12]]}
