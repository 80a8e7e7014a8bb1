op: Softsign
summary: Divide each element x by 1 + abs(x).
note: At an infinity the formula gives NaN and the limit is 1 or -1; either is right.
extends: unary(input, output)
opsets:
  before 22: {lacks: [bfloat16]}
outputs:
  output:
    accuracy: (2 if bits(T) == 16 else 3) * ulp(r)
    also: "[where(isinf(input), sign(input), r)] if any(isinf(input)) else []"
examples:
  - {input: [0, 1, -3], output: [0, 0.5, -0.75]}
