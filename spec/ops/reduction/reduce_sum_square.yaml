op: ReduceSumSquare
summary: Add up the squares of the elements along axes. With no axis to reduce, that is the square.
extends: reduce
data: [sparse]
let:
  squares: sum(magnitude(data) ** 2, axis=over, keepdims=keepdims)
  # A 16-bit kernel may round each square.
  exact: integral(data) and not (coarse and any(abs(data) > 16))
outputs:
  reduced:
    accuracy: sum_bound(terms, squares, exact=exact, total=r) if terms > 1 else 0
    undefined: T not in FLOATS and squares >= highest(T)
    why_undefined: The standard does not say what an integer sum that overflows becomes.
typical:
  rows: {m: [64, 2], n: [768, 8192]}
  scores: null
  tall: null
examples:
  - {data: [[3, -4], [5, 12]], axes: [1], keepdims: 0, reduced: [25, 169]}
  - {data: [3, -4], noop_with_empty_axes: 1, reduced: [9, 16]}
