op: ReduceL2
summary: Take the square root of the sum of squares along axes. With no axis to reduce, that is the absolute value.
extends: reduce
data: [sparse]
let:
  squares: sum(magnitude(data) ** 2, axis=over, keepdims=keepdims)
outputs:
  reduced:
    note: An integer root that is not whole may be rounded either way.
    accuracy: (coarse / 2 + sum_factor(sum(data != 0, axis=over, keepdims=keepdims))) * r + sqrt(terms * t)
    slack: where((r * r == squares) & (squares < 2**53), 0, 1)
    undefined: squares >= highest(T) / (2 if T in FLOATS else 1)
    why_undefined: The standard does not say what a sum of squares that overflows becomes.
examples:
  - {data: [[3, -4], [5, 12]], axes: [1], keepdims: 0, reduced: [5, 13]}
