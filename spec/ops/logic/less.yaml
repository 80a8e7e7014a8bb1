op: Less
summary: Whether A is below B, element by element, with broadcasting. NaN gives false.
extends: ordering
examples:
  - {A: [1, 2, 3, .nan], B: 2, C: [true, false, false, false]}
