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
  tokens:
    {s: [96, 1], d: [768, 11008], whole: [1, s, d], A: "one_of(whole, whole, whole, broadcastable(whole))",
    second_shape: "one_of(whole, [d], [1, s, 1], [])"}
  image:
    {c: [64, 3], h: [28, 64], whole: "[one_of(1, 2), c, h, h]", A: whole,
    second_shape: "one_of(whole, [c, 1, 1], [whole[0], 1, h, h])"}
