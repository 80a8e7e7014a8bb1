op: NegativeLogLikelihoodLoss
summary: Negate the log-probability of each sample's class and weigh it, then take the sum, the mean, or neither.
extends: loss(input, target, weight, loss)
data: [sparse]
let:
  picked: NegativeLogLikelihoodLoss(input, target, ignore_index=ignore_index, reduction="none")
  doubt: 0
  whole: integral(picked)
  open: false
opsets:
  before 22: {lacks: [bfloat16]}
examples:
  - {input: [[-1, -2], [-3, -4]], target: [1, 0], reduction: none, loss: [2, 3]}
  - {input: [[-1, -2], [-7, -4], [-8, -9]], target: [1, 0, 5], weight: [1, 4], ignore_index: 5, loss: 3}
