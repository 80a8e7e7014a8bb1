parameters: [A, B, C]
source: ONNX
dtypes: numeric
draw:
  whole: extents()
inputs:
  A: {shape: broadcastable(whole)}
  B: {shape: broadcastable(whole)}
outputs:
  C: {shape: "broadcast(A.shape, B.shape)"}
inplace: {allowed: A, when: "broadcast(A.shape, B.shape) == list(A.shape)"}
errors:
  broadcastable: broadcast(A.shape, B.shape) is None
