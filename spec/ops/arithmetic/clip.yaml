op: Clip
summary: Raise each element to at least min, then lower it to at most max; so max wins if the two cross.
note: >-
  NaN stays NaN. A NaN bound may give NaN or be ignored, a zero at a bound may have either sign, and an infinity
  with no bound may become the largest number.
extends: unary(input, output)
dtypes: numeric
let:
  bounds: "[bound for bound in (min, max) if bound is not None]"
  numbers: "[None if bound is None or isnan(bound) else bound for bound in (min, max)]"
  ignoring: cast(Clip(input, *numbers), "float64")
  others: >-
    [ignoring, where(isinf(ignoring), sign(ignoring) * highest(T), ignoring), *[where(isnan(r) & ~isnan(input),
    cast(b, 'float64'), r) for b in bounds]]
draw:
  sample: sorted(reshape(input, [-1])[:251].values) or [0]
inputs:
  min: {optional: true, values: "one_of(sample[len(sample) // 4], data([]), None)"}
  max: {optional: true, values: "one_of(sample[len(sample) * 3 // 4], data([]), None)"}
outputs:
  output:
    slack: ulp(0) * (r == 0) if T in FLOATS and any(bound == 0 for bound in bounds) else 0
    also: others if T in FLOATS and not all(isfinite(r)) else []
errors:
  scalar-bounds: any(bound.ndim != 0 for bound in bounds)
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
  inexact: false
examples:
  - {input: [-5, 1, 5], min: -1, max: 2, output: [-1, 1, 2]}
  - {input: [-5, 1, 5], min: 3, max: 2, output: [2, 2, 2]}
  - {input: [-5, 1, 5], max: 2, output: [-5, 1, 2]}
