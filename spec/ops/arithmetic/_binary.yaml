parameters: [A, B, C]
source: ONNX
dtypes: numeric
let:
  result_shape: broadcast(A.shape, B.shape)
draw:
  whole: extents()
inputs:
  A: {shape: broadcastable(whole)}
  B: {shape: broadcastable(whole)}
outputs:
  C: {shape: result_shape}
inplace: {allowed: A, when: result_shape == list(A.shape)}
errors:
  broadcastable: result_shape is None
