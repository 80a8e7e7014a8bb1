op: Greater
summary: Whether A is above B, element by element, with broadcasting. NaN gives false.
extends: ordering
examples:
  - {A: [1, 2, 3, .nan], B: 2, C: [false, false, true, false]}
