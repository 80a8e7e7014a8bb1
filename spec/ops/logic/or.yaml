op: Or
summary: Whether at least one of A and B is true, element by element, with broadcasting.
extends: binary
dtypes: bool
examples:
  - {A: [[false], [true]], B: [false, true], C: [[false, true], [true, true]]}
