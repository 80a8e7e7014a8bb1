op: LogSoftmax
summary: Subtract from each element the logarithm of the sum of the exponentials along axis.
extends: softmax
outputs:
  output: {accuracy: "4 * eps * (1 + abs(r)) + sum_factor(input.shape[axis])"}
examples:
  - {input: [[0, 200], [0, 0]], axis: 0, output: [[-0.6931, 0], [-0.6931, -200]]}
