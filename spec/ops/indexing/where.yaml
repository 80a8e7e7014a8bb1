op: Where
summary: Take X where condition is true and Y elsewhere, broadcasting all three.
source: ONNX
draw:
  whole: extents()
inputs:
  condition: {dtype: bool, shape: broadcastable(whole)}
  X: {shape: broadcastable(whole)}
  Y: {shape: broadcastable(whole)}
outputs:
  output: {shape: "broadcast(condition.shape, X.shape, Y.shape)"}
errors:
  broadcastable: broadcast(condition.shape, X.shape, Y.shape) is None
typical:
  mask:
    {h: 3, q: [128, 1], k: [64, 2048], whole: [2, h, q, k], X: "one_of(whole, whole, [])", Y: "one_of([], whole)",
    condition: "one_of([q, k], [2, 1, 1, k], [2, 1, q, k], whole, [q, 1])"}
examples:
  - {condition: [[true], [false]], X: [1, 2], Y: 9, output: [[1, 2], [9, 9]]}
opsets:
  before 16: {lacks: [bfloat16]}
