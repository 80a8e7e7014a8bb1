op: LogCumSumExp
summary: Take the logarithm of the running sums of exponentials along axis, without overflow or underflow on the way.
extends: along
since: 29
dtypes: float
data: [offset]
let:
  terms: 1 + coordinates(X.shape, axis)
attrs:
  axis: {type: int, default: 0, draw: chosen}
outputs:
  Y:
    note: The running value may be kept as a logarithm, and so rounded at the size of the result for each term.
    shape: X.shape
    accuracy: coarse * abs(r) + (terms + 5) * fine * (1.5 + abs(r) / 2)
errors:
  axis-in-range: not -X.ndim <= axis < X.ndim
typical:
  rows: {m: [64, 2], n: [768, 8192]}
  scores: null
  tall: null
  channels: null
examples:
  - {X: [[-.inf, 0, 0], [-1000, 1000, 1000]], axis: 1, Y: [[-.inf, 0, 0.6931], [-1000, 1000, 1000.6931]]}
  - {X: [.inf, .inf, .nan, 1], Y: [.inf, .inf, .nan, .nan]}
