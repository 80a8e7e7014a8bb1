op: Identity
summary: Return the input as it is.
note: Only tensors are covered, not sequences or optional values.
source: ONNX
dtypes: [any, small]
inputs:
  input: {shape: extents()}
outputs:
  output: {view: true, value: input}
typical:
  tokens: {s: 64, d: 256, input: [2, s, d]}
examples:
  - {input: [[1, -0.0], [.nan, 4]], output: [[1, -0.0], [.nan, 4]]}
