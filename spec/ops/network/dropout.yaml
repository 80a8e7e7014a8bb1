op: Dropout
summary: Copy the input, and give a mask that is true everywhere. That is Dropout in inference, or with a ratio of 0.
note: Training with any other ratio is random, and is not covered.
source: ONNX
dtypes: [float, float8]
choose_outputs: one_of(None, ["output"])
let:
  training: training_mode is not None and any(training_mode)
inputs:
  data: {shape: extents()}
  ratio: {host: true, optional: true, dtype: [float, float8], values: "one_of(None, 0, 0.5, 0, 0.1)"}
  training_mode:
    {host: true, optional: true, dtype: bool, values: "one_of(None, False, ratio is not None and ratio.value == 0)"}
attrs:
  seed: {type: int, draw: "one_of(None, 0, 1234)"}
outputs:
  output: {value: data}
  mask: {optional: true, dtype: bool, value: "full(data.shape, True)"}
errors:
  one-mode: training_mode is not None and training_mode.size > 1
  one-ratio: training and ratio is not None and ratio.size > 1
  ratio-in-range: training and ratio is not None and any((ratio < 0) | (ratio >= 1))
undefined:
  scalars: any(each is not None and each.ndim != 0 for each in (ratio, training_mode))
  ignored-bad-ratio: ratio is not None and not 0 <= ratio.value < 1
  random: training and (ratio is None or ratio.value != 0)
opsets:
  before 22: {dtypes: float, inputs: {ratio: {dtype: [float16, float32, float64]}}}
typical:
  tokens: {s: 64, d: 256, data: [2, s, d]}
examples:
  - {data: [1, -2], ratio: 0.5, output: [1, -2], mask: [true, true]}
  - {data: [1, -2], ratio: 0, training_mode: true, output: [1, -2], mask: [true, true]}
  - {data: [1, -2], ratio: 1, training_mode: true, error: ratio-in-range}
  - {data: [1, -2], ratio: -0.5, training_mode: true, error: ratio-in-range}
  - {data: [1, -2], ratio: [0, 0], training_mode: true, error: one-ratio}
