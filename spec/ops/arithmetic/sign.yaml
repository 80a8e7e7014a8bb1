op: Sign
summary: Give 1 for each positive element, -1 for each negative one, and 0 for zeros.
extends: unary(input, output)
dtypes: numeric
outputs:
  output:
    also: "[where(isnan(input), y, r) for y in (nan, 0, 1, -1)] if T in FLOATS and any(isnan(input)) else []"
    signed_zero: false
examples:
  - {input: [7, -0.5, 0, -.inf], output: [1, -1, 0, -1]}
