op: ReduceL1
summary: Add up the absolute values along axes. With no axis to reduce, that is the absolute value.
extends: reduce
data: [sparse, odd]
outputs:
  reduced:
    accuracy: sum_bound(terms, magnitudes, exact=integral(data), total=r) if terms > 1 else 0
    undefined: T not in FLOATS and magnitudes >= highest(T) + 1
    why_undefined: The standard does not say what an integer sum that overflows becomes.
typical:
  rows: {m: [64, 2], n: [768, 8192]}
  scores: null
  tall: null
examples:
  - {data: [[1, -2], [-3, 4]], axes: [1], keepdims: 0, reduced: [3, 7]}
  - {data: [1, -2], noop_with_empty_axes: 1, reduced: [1, 2]}
