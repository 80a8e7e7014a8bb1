source: ONNX
note: Updates may be combined in any order, and rounded after each. A zero that a reduction gives may have either sign.
data: [sparse]
let:
  data_logs: magnitude(log(magnitude(data)))
  update_logs: magnitude(log(magnitude(updates)))
  numbers: "[where(isnan(x), -inf if reduction == 'max' else inf, x) for x in (data, updates)]"
  either_zero: 5e-324 * (r == 0)
  sum_error: >-
    [where(integral(data, updates) and sums <= 2 / eps, either_zero * (n > 0), n * (eps * sums + t * (T != "float16")))
    for n, sums in [(terms, magnitudes)]][0]
  sum_overflows: magnitudes * (1 + terms * eps) >= highest(T)
  product_leaves_range: log_magnitudes > (-log(t) - 1 if T in FLOATS else log(float(highest(T))))
  mean_error: (terms > 0) * sum_bound(terms + 1, (terms > 0) * magnitudes / (terms + 1), total=abs(r))
  mean_overflows: magnitudes >= highest("float32" if T == "float16" else T) / (2 if T in FLOATS else 1)
attrs:
  reduction:
    type: string
    default: none
    draw: '"none" if T == "bool" else one_of("none", "add", "mul", "max", "min")'
outputs:
  output:
    shape: data.shape
    signed_zero: true
    accuracy: >-
      0 if reduction == "none" else sum_error if reduction == "add" else
      terms * (eps * abs(r) + either_zero) if reduction == "mul" else mean_error if reduction == "mean" else either_zero
    undefined: >-
      False if reduction == "none" else (terms > 0) & sum_overflows if reduction == "add" else
      (terms > 0) & product_leaves_range if reduction == "mul" else
      reduction == "mean" and (terms > 0) & mean_overflows
    why_undefined: A sum or a product may leave the range of its dtype on the way, in some order of the updates.
    also: "[rest] if T in FLOATS and reduction in ('max', 'min') and any(isnan(r)) else []"
errors:
  known-reduction: reduction not in ("none", "add", "mul", "max", "min", "mean")
undefined:
  boolean-reduction: T == "bool" and reduction != "none"
  later-reduction: reduction == "mean"
opsets:
  before 18:
    attrs:
      reduction: {draw: '"none" if T == "bool" else one_of("none", "add", "mul")'}
    undefined: {later-reduction: 'reduction in ("max", "min", "mean")'}
  before 16:
    note: null
    attrs: {reduction: null}
    errors: {known-reduction: null}
  from 29:
    attrs:
      reduction:
        draw: '"none" if T == "bool" else one_of("none", "add", "mul", "max", "min", "mean")'
        note: A mean counts the element of data too. It is rounded only once, and down if it is an integer.
    undefined: {later-reduction: null}
