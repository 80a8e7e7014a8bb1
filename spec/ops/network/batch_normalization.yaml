op: BatchNormalization
summary: Standardise each channel with a given mean and variance, or in training with its own, then scale and shift it.
source: ONNX
note: The three dtypes may differ, and a backend may work in the narrowest of them.
dtypes: float
data: [offset]
let:
  channels: X.shape[1:2] or (1,)
  column: "[*channels, *[1] * (X.ndim - 2)]"
  types: "[T, scale.dtype, input_mean.dtype]"
  least: max([tiny(name) for name in types])
  gain: reshape(magnitude(scale), column)
  over: without(range(X.ndim), 1) if X.ndim > 1 else [0]
  terms: X.size // max(channels[0], 1)
  wide: cast(X, "float64")
  mean: reshape(sum(wide, axis=over) / terms if training_mode else cast(input_mean, "float64"), column)
  variance: reshape(sum((wide - mean) ** 2, axis=over) / terms if training_mode else cast(input_var, "float64"), column)
  spread: sqrt(variance + epsilon)
  level: magnitude(X) + magnitude(mean)
  average: reshape(sum(magnitude(X), axis=over) / terms, column)
  rounding: max([epsilon(name) for name in types])
  noise: max(4 + sqrt(terms), terms / 6) * min(rounding, epsilon("float32"))
  drift: (1 + average / spread) * noise
  unsettled: >-
    (drift >= 1) | reshape(any(isinf(X), axis=over), column)
    | (average * terms >= sqrt(highest("float64" if rounding < 1e-9 else "float32")) / 2)
  shift: reshape(magnitude(B), column)
  unusable: isinf(scale) | isinf(B) | isinf(input_mean) | isinf(input_var) | (input_var < 0)
  peak: maximum(level, 1) * maximum(gain, 1) / minimum(spread, 1) + shift
inputs:
  X: {shape: "[extent()] if integer(0, 7) == 7 else [extent(), extent(), *extents(max=6)]"}
  scale: {dtype: float, shape: channels}
  B: {dtype: scale.dtype, shape: channels}
  input_mean: {dtype: float, shape: channels}
  input_var: {dtype: input_mean.dtype, values: abs(data(channels))}
attrs:
  epsilon: {type: float, default: 1.0e-5, draw: "one_of(1e-5, 1e-5, 1e-2, 1e-12, 2)"}
  momentum: {type: float, default: 0.9, draw: "one_of(0.9, 0.5, 0)", note: Only for training.}
  training_mode: {type: int, default: 0, draw: "one_of(0, 0, 1) if X.size else 0"}
outputs:
  Y:
    shape: X.shape
    signed_zero: false
    slack: >-
      (3 if rounding > 1e-4 else 4) * rounding * (level * gain / spread + shift)
      + (gain * (1 + abs(wide - mean) / spread) * drift if training_mode else 0)
      + least * (1 + (level + gain) * maximum(1, 1 / spread))
    undefined: >-
      reshape(unusable, column) | (peak >= min([highest(name) for name in types]) / 2) | (spread**2 < least / 8)
      | (isinf(X) & (gain < least * spread)) | (training_mode == 1 and unsettled)
    why_undefined: The variance plus epsilon may be zero in the narrowest of the dtypes.
  running_mean:
    when: training_mode == 1
    dtype: input_mean.dtype
    shape: channels
    signed_zero: false
    slack: >-
      2 * eps * abs(momentum * input_mean) + least
      + abs(1 - momentum) * reshape(2 * rounding * abs(mean) + average * noise, channels)
    undefined: &unsettled >-
      reshape(unsettled | (average**2 + variance >= min([highest(name) for name in types]) / 2), channels) | unusable
  running_var:
    when: training_mode == 1
    note: The variance of the batch divides by its number of elements.
    dtype: input_mean.dtype
    shape: channels
    signed_zero: false
    slack: >-
      2 * eps * abs(momentum * input_var) + least
      + abs(1 - momentum) * reshape(spread**2 * 2 * (rounding + drift) + (average * rounding) ** 2, channels)
    undefined: *unsettled
errors:
  has-a-dimension: X.ndim == 0
  parameter-shapes: any([p.shape != channels for p in (scale, B, input_mean, input_var)])
undefined:
  other-mode: training_mode not in (0, 1)
  empty-batch: training_mode == 1 and X.size == 0
  negative-epsilon: epsilon < 0
typical:
  image: {c: [32, 128], h: [14, 7], w: [14, 7], X: "[one_of(2, 1), c, h, w]"}
  features: {n: [32, 256], c: [256, 32], X: "one_of([n, c], [2, c, n])"}
examples:
  - {X: [[5, 1]], scale: [2, 3], B: [10, 20], input_mean: [1, 4], input_var: [4, 9], Y: [[14, 17]]}
  - {X: [1, 5], scale: [2], B: [10], input_mean: [1], input_var: [2], momentum: 0.5, training_mode: 1, Y: [8, 12],
    running_var: [3]}
opsets:
  before 15:
    note: The statistics may have another dtype than X, and a backend may work in the narrower.
    inputs: {scale: {dtype: T}}
  before 14:
    summary: Standardise each channel with a given mean and variance, then scale and shift it.
    note: Inference only. ONNX calls the last two inputs mean and var here, and gives no formula for training's outputs.
    lacks: [bfloat16]
    inputs: {input_mean: {dtype: T}}
    attrs: {training_mode: null}
    outputs: {running_mean: null, running_var: null}
