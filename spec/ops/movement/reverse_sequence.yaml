op: ReverseSequence
summary: Reverse the first sequence_lens[i] time steps of sequence i, and copy the rest.
source: ONNX
dtypes: [float16, float32, float64, integer, bool]
draw:
  batch: extent()
  steps: extent()
  features: extents(one_of(0, 1, 1, 2, 4))
inputs:
  input: {shape: "[steps, batch, *features] if batch_axis else [batch, steps, *features]"}
  sequence_lens: {host: true, dtype: int64, values: "integers([batch], one_of(min(1, steps), 0), steps)"}
attrs:
  batch_axis: {type: int, default: 1, draw: "one_of(1, 0)"}
  time_axis: {type: int, default: 0, draw: 1 - batch_axis}
outputs:
  Y: {shape: input.shape}
errors:
  two-dimensions: input.ndim < 2
  first-two-axes: sorted([batch_axis, time_axis]) != [0, 1]
  one-for-each-sequence: sequence_lens.size != input.shape[batch_axis]
undefined:
  flat-lengths: sequence_lens.ndim != 1
  length-out-of-range: any(sequence_lens < 0) or any(sequence_lens > input.shape[time_axis])
laws:
  undoes-itself: ReverseSequence(Y, sequence_lens, batch_axis=batch_axis, time_axis=time_axis) == input
opsets:
  from 28: {dtypes: any}
typical:
  states: {b: 8, s: 32, d: 128, batch: b, steps: s, features: [d]}
examples:
  - {input: [[1, 4], [2, 5], [3, 6]], sequence_lens: [3, 2], Y: [[3, 5], [2, 4], [1, 6]]}
  - {input: [[1, 2, 3], [4, 5, 6]], sequence_lens: [0, 2], batch_axis: 0, time_axis: 1, Y: [[1, 2, 3], [5, 4, 6]]}
