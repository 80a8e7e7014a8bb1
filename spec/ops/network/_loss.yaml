# The weighted loss of each sample, or their sum or mean. A spec that extends it defines `picked`, each sample's loss
# before it is weighted; `doubt`, the error that this may have; `whole`, whether all are whole numbers and exact;
# and `open`, where one has no certain value.
parameters: [input, target, weight, loss]
source: ONNX
note: A mean divides by the weights of the samples that are not ignored, or by their number.
dtypes: float
let:
  working: T if T == "float64" else "float32"
  kept: full(target.shape, True) if ignore_index is None else cast(target, "int64") != ignore_index
  classes: where(kept, target, 0)
  applied: where(kept, 1 if weight is None else weight[classes], 0)
  losses: magnitude(picked * applied)
  slips: doubt * magnitude(applied)
  divisor: abs(sum(applied)) if reduction == "mean" else 1
  weighing: >-
    0 if reduction != "mean" or integral(applied) and sum(abs(applied)) <= 2**24
    else sum(kept) * epsilon(working) * sum(magnitude(applied)) / maximum(divisor, tiny(working))
  rounded: abs(r) * (3 if reduction == "mean" else 1) + (0 if weight is None else sum(losses) / 2 / share)
  share: cast(divisor, "float64")
  exact: reduction == "sum" and whole and integral(applied) and (weight is None or all(losses <= 1 / eps))
  lost: >-
    any(open) or weighing >= 0.5 or max(sum(losses), sum(magnitude(applied))) >= highest(working) / 2
    or reduction == "mean" and any(isinf(applied))
draw:
  samples: "[extent(), *(extents(min=1, max=3) if flag() else [])]"
  width: extent(min=1)
  labelled: integers(samples, 0, width - 1)
inputs:
  input: {shape: "insert(samples, 1, width)"}
  target:
    dtype: [int32, int64]
    values: labelled if ignore_index is None else where(integers(samples, 0, 3) == 1, ignore_index, labelled)
  weight: {optional: true, values: "one_of(None, abs(data([width])), data([width]))"}
attrs:
  ignore_index: {type: int, draw: "one_of(None, -100, 0, width - 1, width)"}
  reduction: {type: string, default: mean, draw: 'one_of("mean", "none", "sum")'}
outputs:
  loss:
    note: A mean of no samples is NaN or 0.
    shape: target.shape if reduction == "none" else []
    accuracy: >-
      slips if reduction == "none" else 0 if exact and sum(losses) <= 2**24
      else sum_bound(sum(losses != 0), sum(losses) / share, total=rounded) + 2 * weighing * abs(r)
      + (sum(slips) + sum(losses != 0) * (ulp(0) if T == "float16" else t)) / share
    also: '[0] if reduction == "mean" and not any(kept) else []'
    undefined: open if reduction == "none" else lost
    why_undefined: Weights that cancel leave a mean with no certain divisor.
errors:
  has-classes: input.ndim < 2
  one-label-a-sample: list(target.shape) != without(input.shape, 1)
  one-weight-a-class: weight is not None and weight.shape != input.shape[1:2]
  known-reduction: reduction not in ("none", "sum", "mean", "")
  label-in-range: any(classes < 0) or any(classes >= max(input.shape[1], 1))
undefined:
  empty-attribute: reduction == ""
  no-classes: input.shape[1] == 0
typical:
  classifier: {n: [32, 2], c: [1000, 32000], samples: [n], width: c}
  segmentation: {c: 21, h: 32, samples: [2, h, h], width: c}
