op: Expm1
summary: The value of exp(x) - 1 for each element, without cancellation near zero.
extends: elementary
since: 29
let:
  ulps: 2 if bits(T) == 16 else 8
outputs:
  output:
    note: A zero keeps its sign, and no other result may vanish, however small it is.
    accuracy: minimum(ulps * ulp(r), abs(r) / 2)
    signed_zero: true
examples:
  - {input: [1, 1.0e-10, -.inf], output: [1.7183, 1.0e-10, -1]}
