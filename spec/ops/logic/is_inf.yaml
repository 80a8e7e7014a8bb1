op: IsInf
summary: Whether each element is an infinity, of a sign that the attributes ask for.
extends: detector
let:
  sought: inf
attrs:
  detect_negative: {type: int, default: 1, draw: "one_of(1, 0)"}
  detect_positive: {type: int, default: 1, draw: "one_of(1, 0)"}
undefined:
  other-flags: detect_negative not in (0, 1) or detect_positive not in (0, 1)
examples:
  - {X: [1, .nan, .inf, -.inf], Y: [false, false, true, true]}
  - {X: [.inf, -.inf], detect_positive: 0, Y: [false, true]}
opsets:
  before 20: {dtypes: [float32, float64]}
