op: Shrink
summary: Add bias to each element below -lambd, subtract it from each above lambd, and replace the others with zero.
extends: unary(input, output)
dtypes: [float16, float32, float64, integer]
let:
  other_bias: float(cast(bias, T) if T in FLOATS else sign(bias) * ceil(abs(bias)))
  other_lambd: float(cast(lambd, T)) if T in FLOATS else lambd
  rounded: "[] if other_bias == bias and other_lambd == lambd else [Shrink(input, bias=other_bias, lambd=other_lambd)]"
  moved: cast(input, "float64") - sign(input) * other_bias
  out_of_range: (moved <= lowest(T) - 1) | (moved >= highest(T) + 1)
attrs:
  bias: {type: float, default: 0.0, draw: "one_of(0, lambd, 3, -0.7)"}
  lambd: {type: float, default: 0.5, draw: "one_of(0.5, 2, 0, 0.3)"}
outputs:
  output:
    note: >-
      A NaN gives zero or NaN. A float16 kernel may round both attributes to its own dtype first. An integer result
      that is not whole may be rounded either way.
    also: rounded + ([where(isnan(input), nan, r)] if any(isnan(input)) else [])
    undefined: T not in FLOATS and bias != 0 and (magnitude(input) > lambd) & out_of_range
    why_undefined: The standard does not say what an integer that leaves the range of its dtype becomes.
    signed_zero: false
undefined:
  overlapping-sides: lambd < 0
examples:
  - {input: [-3, -2, 1, 2, 4], lambd: 2, bias: 0.5, output: [-2.5, 0, 0, 0, 3.5]}
  - {T: int8, input: [-128, 0, 1], output: [-128, 0, 1]}
