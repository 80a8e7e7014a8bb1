op: Softmax
summary: Divide the exponential of each element by the sum of the exponentials along axis.
extends: softmax
outputs:
  output:
    accuracy: >-
      r * (coarse + 4 * fine + (coarse * 2 / 3 + fine) * magnitude(input - peak) + sum_factor(input.shape[axis]))
      + 2 * t * (eps if T == "float16" else 1)
    also: "[where(isinf(peak), y, r) for y in (nan, 0, limit)] if any(isinf(peak)) else []"
examples:
  - {input: [[0, 1.0986], [1000, 1000]], output: [[0.25, 0.75], [0.5, 0.5]]}
