op: BitwiseAnd
summary: The bits that are set in both A and B, element by element, with broadcasting.
extends: binary
since: 18
dtypes: integer
examples:
  - {A: [12, -1], B: 10, C: [8, 10]}
