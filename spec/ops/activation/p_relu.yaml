op: PRelu
summary: Multiply each negative element by its slope, and keep the others. The slope broadcasts to X.
extends: unary
dtypes: [float, int32, int64, uint32, uint64]
inputs:
  slope: {shape: broadcastable(X.shape)}
outputs:
  Y: {signed_zero: false}
errors:
  slope-broadcasts: broadcast(X.shape, slope.shape) != list(X.shape)
typical:
  image: {slope: "one_of([c, 1, 1], [1, c, 1, 1], [1])"}
  tokens: {slope: "one_of([d], [1], [s, 1])"}
examples:
  - {X: [[-2, -2], [3, -4]], slope: [0.5, -3], Y: [[-1, 6], [3, 12]]}
  - {X: [1], slope: [1, 2], error: slope-broadcasts}
opsets:
  before 16: {lacks: [bfloat16]}
