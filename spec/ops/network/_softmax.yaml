extends: along(input)
dtypes: float
data: [offset]
let:
  peak: max(input, axis=axis, keepdims=True, initial=-inf)
attrs:
  axis: {type: int, default: -1, draw: chosen}
outputs:
  output: {shape: input.shape, undefined: isinf(peak)}
errors:
  axis-in-range: not -input.ndim <= axis < input.ndim
