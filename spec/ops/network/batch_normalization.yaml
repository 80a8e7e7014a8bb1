op: BatchNormalization
summary: Standardise each channel with a given mean and variance, then scale and shift it.
source: ONNX
note: Inference only. The three dtypes may differ, and a backend may work in the narrowest of them.
dtypes: float
data: [offset]
let:
  channels: X.shape[1:2] or (1,)
  column: "[*channels, *[1] * (X.ndim - 2)]"
  types: "[T, scale.dtype, input_mean.dtype]"
  least: max([tiny(name) for name in types])
  gain: reshape(magnitude(scale), column)
  spread: reshape(sqrt(cast(input_var, "float64") + epsilon), column)
  level: magnitude(X) + reshape(magnitude(input_mean), column)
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
  momentum: {type: float, default: 0.9, draw: "one_of(0.9, 0.5, 0)", note: It has no effect in inference.}
  training_mode: {type: int, default: 0, draw: 0}
outputs:
  Y:
    shape: X.shape
    signed_zero: false
    slack: >-
      4 * max([epsilon(name) for name in types]) * (level * gain / spread + shift)
      + least * (1 + (level + gain) * maximum(1, 1 / spread))
    undefined: >-
      reshape(unusable, column) | (peak >= min([highest(name) for name in types]) / 2) | (spread**2 < least / 8)
      | (isinf(X) & (gain < least * spread))
errors:
  has-a-dimension: X.ndim == 0
  parameter-shapes: any([p.shape != channels for p in (scale, B, input_mean, input_var)])
undefined:
  training: training_mode != 0
  negative-epsilon: epsilon < 0
examples:
  - {X: [[5, 1]], scale: [2, 3], B: [10, 20], input_mean: [1, 4], input_var: [4, 9], Y: [[14, 17]]}
