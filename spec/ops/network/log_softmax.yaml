op: LogSoftmax
summary: Subtract from each element the logarithm of the sum of the exponentials along axis.
extends: softmax
outputs:
  output:
    accuracy: "(2 * coarse + 4 * fine) * abs(r) + 4 * fine + sum_factor(input.shape[axis])"
    also: "[where(isinf(peak), y, r) for y in (nan, -inf, log(limit))] if any(isinf(peak)) else []"
examples:
  - {input: [[0, 200], [0, 0]], axis: 0, output: [[-0.6931, 0], [-0.6931, -200]]}
