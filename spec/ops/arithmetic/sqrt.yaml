op: Sqrt
summary: The square root of each element, or NaN for a negative one.
extends: unary
outputs:
  Y: {accuracy: ulp(r)}
examples:
  - {X: [9, 2, -1], Y: [3, 1.4142, .nan]}
