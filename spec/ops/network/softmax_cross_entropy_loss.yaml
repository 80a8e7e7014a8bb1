op: SoftmaxCrossEntropyLoss
summary: Take the log-softmax of the scores over the classes, and its negative log-likelihood loss.
extends: loss(scores, labels, weights, output)
data: [offset]
let:
  peak: max(scores, axis=1, keepdims=True)
  limit: (scores == peak) / sum(scores == peak, axis=1, keepdims=True)
  summing: 4 * fine + sum_factor(scores.shape[1])
  picked: NegativeLogLikelihoodLoss(log_prob, labels, ignore_index=ignore_index, reduction="none")
  doubt: (2 * coarse + 4 * fine) * magnitude(picked) + summing
  whole: false
  open: kept & (isinf(peak[:, 0]) | (magnitude(picked) > highest(T)) | isinf(applied) & (picked <= doubt))
outputs:
  log_prob:
    note: "Where the greatest score is infinite: NaN, no probability, or the limit."
    optional: true
    shape: scores.shape
    accuracy: (2 * coarse + 4 * fine) * abs(r) + summing
    also: "[where(isinf(peak), y, r) for y in (nan, -inf, log(limit))] if any(isinf(peak)) else []"
choose_outputs: one_of(None, ["output"])
examples:
  - {scores: [[0, 0], [0, 200]], labels: [1, 0], output: 100.35, log_prob: [[-0.6931, -0.6931], [-200, 0]]}
  - {scores: [[0, 0], [0, 200]], labels: [1, 0], weights: [3, 2], ignore_index: 0, reduction: none, output: [1.386, 0]}
