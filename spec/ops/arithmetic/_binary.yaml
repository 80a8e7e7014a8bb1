parameters: [A, B, C]
source: ONNX
dtypes: numeric
let:
  result_shape: broadcast(A.shape, B.shape)
draw:
  whole: extents()
  second_shape: broadcastable(whole)
inputs:
  A: {shape: broadcastable(whole)}
  B: {shape: second_shape}
outputs:
  C: {shape: result_shape}
inplace: {allowed: A, when: result_shape == list(A.shape)}
errors:
  broadcastable: result_shape is None
typical:
  residual: {s: 64, d: 1024, whole: [1, s, d], A: whole, second_shape: whole}
  tokens:
    {s: 16, d: 256, whole: [2, s, d], A: "one_of(whole, whole, [2, s, 1], [d])",
    second_shape: "one_of([d], [2, s, 1], [], [s, d], whole) if A.shape[-2:] == (s, d) else whole"}
  image:
    {c: 32, h: 14, whole: [2, c, h, h], A: whole,
    second_shape: "one_of([c, 1, 1], [1, c, 1, 1], [2, c, 1, 1], [2, 1, h, h], whole)"}
