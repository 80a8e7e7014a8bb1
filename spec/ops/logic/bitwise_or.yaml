op: BitwiseOr
summary: The bits that are set in at least one of A and B, element by element, with broadcasting.
extends: binary
since: 18
dtypes: integer
examples:
  - {A: [12, -1], B: 10, C: [14, -1]}
