extends: along(input)
dtypes: float
data: [offset]
let:
  peak: max(input, axis=axis, keepdims=True, initial=-inf)
  limit: (input == peak) / sum(input == peak, axis=axis, keepdims=True)
attrs:
  axis: {type: int, default: -1, draw: chosen}
outputs:
  output: {shape: input.shape, note: "Where the greatest element is infinite: NaN, no probability, or the limit."}
errors:
  axis-in-range: not -input.ndim <= axis < input.ndim
