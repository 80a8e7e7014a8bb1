op: LpNormalization
summary: Divide by the L1 or L2 norm along axis. Where that is zero, so is the result.
extends: along(input)
dtypes: float
data: [sparse]
let:
  working: T if T == "float64" else "float32"
  powers: sum(magnitude(input) ** p, axis=axis, keepdims=True)
  terms: sum(input != 0, axis=axis, keepdims=True)
attrs:
  axis: {type: int, default: -1, draw: chosen}
  p: {type: int, default: 2, draw: "one_of(2, 1)"}
outputs:
  output:
    shape: input.shape
    accuracy: abs(r) * (coarse / 2 + sum_factor(terms)) + t
    undefined: (powers >= highest(working) / 2) | (powers < terms * tiny(working))
errors:
  axis-in-range: not -input.ndim <= axis < input.ndim
  order: p not in (1, 2)
opsets:
  before 22: {lacks: [bfloat16]}
typical: {scores: null, tall: null}
examples:
  - {input: [[3, -4], [0, 0]], output: [[0.6, -0.8], [0, 0]]}
  - {input: [[3, -4], [-1, 0]], axis: 0, p: 1, output: [[0.75, -1], [-0.25, 0]]}
