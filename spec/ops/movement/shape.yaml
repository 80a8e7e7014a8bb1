op: Shape
summary: List a tensor's extents, from axis start up to but not including axis end.
note: A negative axis counts from the end, and one outside the tensor is taken as the nearer end.
source: ONNX
dtypes: [any, small]
inputs:
  data: {shape: extents()}
attrs:
  end: {type: int, draw: "maybe(integer(-data.ndim - 2, data.ndim + 2))"}
  start: {type: int, default: 0, draw: "integer(-data.ndim - 2, data.ndim + 2) if flag() else 0"}
outputs:
  shape: {dtype: int64, value: "data.shape[start:end]"}
opsets:
  before 15: {attrs: {end: null, start: null}}
typical:
  tokens: {s: 16, d: 64, data: [2, s, d]}
examples:
  - {data: [[1, 2, 3], [4, 5, 6]], shape: [2, 3]}
  - {data: {shape: [4, 0, 5]}, start: -2, end: 9, shape: [0, 5]}
  - {data: {shape: [4, 3, 5]}, start: 2, end: 1, shape: []}
