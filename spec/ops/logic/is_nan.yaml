op: IsNaN
summary: Whether each element is NaN.
extends: detector
let:
  sought: nan
examples:
  - {X: [1, .nan, .inf], Y: [false, true, false]}
opsets:
  before 20: {lacks: [float8]}
