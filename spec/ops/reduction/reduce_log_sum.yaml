op: ReduceLogSum
summary: Take the logarithm of the sum along axes. Of no elements, that is minus infinity.
extends: reduce
opsets:
  from 28: {dtypes: float}
data: [sparse]
let:
  total: sum(cast(data, "float64"), axis=over, keepdims=keepdims)
  exact: terms < 2 or integral(data) & (magnitudes <= 2**24)
  # The error of the sum, as a share of it.
  doubt: where(exact, 0, (sum_factor(terms) - coarse) * magnitudes / abs(total))
  overflows: magnitudes >= highest("float32" if T == "float16" else T) / (2 if T in FLOATS else 1)
draw:
  plain: data(shape)
inputs:
  data: {shape: null, values: "one_of(abs(plain), plain, abs(plain))"}
outputs:
  reduced:
    note: >-
      A 16-bit kernel may round the sum, and in float16 that may give infinity. An integer result may be rounded either
      way.
    accuracy: (2 if coarse else 8) * ulp(r) + coarse / 2 - log(1 - doubt)
    also: >-
      [where(total >= highest(T) * (1 - doubt), inf, r)] if T == "float16" else [] if T in FLOATS else [r + (total > 1)]
    undefined: terms > 1 and overflows | (doubt >= 1) if T in FLOATS else overflows | (total <= 0)
    why_undefined: A sum that cancels may come out with either sign, and no integer is the logarithm of zero or less.
typical:
  rows: {m: [64, 2], n: [768, 8192]}
  scores: null
  tall: null
examples:
  - {data: [[1, 1], [3, -3], [1, -2]], axes: [1], keepdims: 0, reduced: [0.6931, -.inf, .nan]}
  - {data: [1, 10], noop_with_empty_axes: 1, reduced: [0, 2.3026]}
