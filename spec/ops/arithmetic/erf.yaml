op: Erf
summary: Gauss's error function of each element.
extends: elementary
let:
  ulps: 2 if bits(T) == 16 else 16
examples:
  - {input: [0, 1, -.inf], output: [0, 0.8427, -1]}
