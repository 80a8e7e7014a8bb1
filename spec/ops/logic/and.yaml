op: And
summary: Whether both A and B are true, element by element, with broadcasting.
extends: binary
dtypes: bool
examples:
  - {A: [[false], [true]], B: [false, true], C: [[false, false], [false, true]]}
