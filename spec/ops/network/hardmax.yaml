op: Hardmax
summary: Mark the first greatest element along axis with 1, and all others with 0.
extends: along(input)
dtypes: float
let:
  has_nan: any(isnan(input), axis=axis, keepdims=True)
  numbers: where(isnan(input), -inf, cast(input, "float64"))
  eligible: isnan(input) | (numbers == max(numbers, axis=axis, keepdims=True))
attrs:
  axis: {type: int, default: -1, draw: chosen}
outputs:
  output:
    note: With a NaN along the axis, the mark may go to any NaN or any greatest of the rest, or the result may be NaN.
    shape: input.shape
    also: "[where(has_nan, y, r) for y in (0, eligible, nan)] if any(isnan(input)) else []"
errors:
  axis-in-range: not -input.ndim <= axis < input.ndim
typical:
  rows: {m: [64, 2], n: [1000, 32000]}
  scores: null
  tall: null
examples:
  - {input: [[1, 7, 7], [4, 2, 3]], output: [[0, 1, 0], [1, 0, 0]]}
  - {input: [[1, 7, 3], [4, 2, 3]], axis: 0, output: [[0, 1, 1], [1, 0, 0]]}
