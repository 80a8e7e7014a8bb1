op: Log1p
summary: The value of log(1 + x) for each element, without rounding the sum first.
extends: domain
since: 29
let:
  ulps: 2 if bits(T) == 16 else 8
draw:
  inside: where(plain < -1, -1 - 1 / plain, plain)
outputs:
  output:
    note: A zero keeps its sign, and no other result may vanish, however small it is.
    accuracy: minimum(ulps * ulp(r), abs(r) / 2)
    signed_zero: true
examples:
  - {input: [1, 1.0e-10, -1, -2], output: [0.6931, 1.0e-10, -.inf, .nan]}
