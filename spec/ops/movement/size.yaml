op: Size
summary: Count a tensor's elements.
source: ONNX
dtypes: [any, small]
inputs:
  data: {shape: extents()}
outputs:
  size: {dtype: int64, value: data.size}
typical:
  tokens: {s: 16, d: 64, data: [2, s, d]}
examples:
  - {data: [[1, 2, 3], [4, 5, 6]], size: 6}
  - {data: 7, size: 1}
