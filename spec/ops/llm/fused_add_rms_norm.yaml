op: FusedAddRMSNorm
summary: Add the input to the residual, and replace the input by that sum over its root mean square, times the weight.
source: vLLM's fused_add_rms_norm
note: >-
  The new residual is correctly rounded. The sum may be normalised before or after that rounding, and the quotient may
  be rounded before it meets the weight.
ours:
  errors: vLLM does not check this; opconform demands that the call is rejected.
  accepts-valid: vLLM's kernel takes fewer layouts, and no empty tensors; opconform demands them.
  inexact: vLLM states no accuracy; the bound is opconform's.
dtypes: [float32, float16, bfloat16]
data: [offset]
let:
  terms: max(1, weight.size)
  total: magnitude(input + residual)
  squares: sum(total**2, axis=-1, keepdims=True)
  rms: sqrt(squares / terms + epsilon)
  relative: 2 * eps + (4 + max(sqrt(terms), terms / 6)) * fine
draw:
  rows: extents(min=2, max=3) if flag() else [extent()]
  width: extent()
  # Only on faint data does epsilon count.
  unit: one_of(1, 1, 1 / 1024)
inputs:
  input: {values: "data([*rows, width]) * unit", layouts: [rows]}
  residual: {values: data(input.shape) * unit, layouts: []}
  weight: {shape: "[width]", layouts: []}
attrs:
  epsilon: {type: float, default: 1.0e-6, draw: "one_of(1e-6, 1e-5, 1e-2)"}
outputs:
  normalised:
    writes: input
    accuracy: abs(r) * relative + abs(weight) * (t + tiny("float32") / rms) + t
    undefined: >-
      isinf(weight) | any(total > highest(T), axis=-1, keepdims=True) | (squares >= highest("float32") / 2)
      | (rms**2 < tiny("float32"))
  new_residual: {writes: residual}
errors:
  same-shape: residual.shape != input.shape
  a-weight-for-each-column: input.ndim == 0 or weight.shape != input.shape[-1:]
undefined:
  no-rows: input.ndim < 2
  epsilon-not-positive: not epsilon > 0
typical:
  tokens: {s: [16, 1, 4], d: [768, 5120, 4096], rows: "one_of([s], [2, s])", width: d}
  prefill: {s: 260, d: 128, rows: [s], width: d}
examples:
  - {input: [[3, -4]], residual: [[-2, -3]], weight: [10, 5], normalised: [[2, -7]], new_residual: [[1, -7]]}
