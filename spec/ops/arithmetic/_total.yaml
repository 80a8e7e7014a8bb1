# Any number of tensors that are added up.
parameters: [result]
source: ONNX
note: A 16-bit kernel may round after each addition, as a chain of Add does.
dtypes: float
data: [sparse]
let:
  result_shape: broadcast(*[x.shape for x in data_0])
  terms: len(data_0)
  magnitudes: sum(magnitude(x) for x in data_0)
draw:
  whole: extents()
inputs:
  data_0: {variadic: true, shape: "[broadcastable(whole) for _ in range(count())]"}
outputs:
  result: {shape: result_shape}
inplace: {allowed: data_0, when: "result_shape == list(data_0[0].shape)"}
errors:
  has-inputs: terms == 0
  broadcastable: result_shape is None
typical:
  branches: {c: 64, h: 14, whole: [2, c, h, h], data_0: "[whole, whole, *one_of([], [whole], [[c, 1, 1]])]"}
