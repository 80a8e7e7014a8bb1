op: Div
summary: Divide A by B element by element, with broadcasting. Integer quotients are rounded towards zero.
extends: division
outputs:
  C:
    note: Correctly rounded, except that a library may multiply by the reciprocal of a lone or broadcast divisor.
    accuracy: 2 * ulp(r) * (A != 0) if B.size == 1 or B.size < r.size else 0
    signed_zero: true
examples:
  - {A: [1, -1, 0], B: [[4], [0]], C: [[0.25, -0.25, 0], [.inf, -.inf, .nan]]}
  - {T: int32, A: [7, -7], B: 2, C: [3, -3]}
opsets:
  before 14: {lacks: [int8, int16, uint8, uint16]}
