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
examples:
  - {condition: [[true], [false]], X: [1, 2], Y: 9, output: [[1, 2], [9, 9]]}
