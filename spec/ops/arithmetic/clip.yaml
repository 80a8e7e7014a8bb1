op: Clip
summary: Raise each element to at least min, then lower it to at most max; so max wins if the two cross.
note: NaN stays NaN. A NaN bound, the sign of a zero at a bound and an infinity with no bound are not judged.
extends: unary(input, output)
dtypes: numeric
let:
  bounds: "[bound for bound in (min, max) if bound is not None]"
draw:
  sample: sorted(reshape(input, [-1])[:251].values) or [0]
inputs:
  min: {optional: true, values: "one_of(sample[len(sample) // 4], data([]), None)"}
  max: {optional: true, values: "one_of(sample[len(sample) * 3 // 4], data([]), None)"}
outputs:
  output:
    slack: ulp(0) * (r == 0) if T in FLOATS and any(bound == 0 for bound in bounds) else 0
    undefined: isnan(r) & ~isnan(input) | (r == -inf) & (min is None) | (r == inf) & (max is None)
errors:
  scalar-bounds: any(bound.ndim != 0 for bound in bounds)
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
  inexact: false
examples:
  - {input: [-5, 1, 5], min: -1, max: 2, output: [-1, 1, 2]}
  - {input: [-5, 1, 5], min: 3, max: 2, output: [2, 2, 2]}
  - {input: [-5, 1, 5], max: 2, output: [-5, 1, 2]}
