op: Exp
summary: Raise e to the power of each element.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 8
examples:
  - {input: [0, 1, -.inf], output: [1, 2.7183, 0]}
