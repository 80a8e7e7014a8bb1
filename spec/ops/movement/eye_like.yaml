op: EyeLike
summary: Make a matrix of the input's shape, with ones on diagonal k and zeros elsewhere. A positive k lies above.
source: ONNX
let:
  target: T if dtype is None else type_name(dtype)
inputs:
  input: {shape: "[extent(), extent()]"}
attrs:
  dtype: {type: int, draw: 'maybe(type_code(pick_dtype(dtypes("any"))))'}
  k: {type: int, default: 0, draw: "integer(-input.shape[0] - 1, input.shape[1] + 1) if flag() else 0"}
outputs:
  output: {dtype: target, value: "coordinates(input.shape, 1) - coordinates(input.shape, 0) == k"}
errors:
  matrix: input.ndim != 2
  known-type: dtype is not None and not 0 <= dtype < 256
undefined:
  other-type: target not in dtypes("any")
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  square: {n: 128, input: [n, n]}
examples:
  - {input: [[5, 5, 5], [5, 5, 5]], k: 1, output: [[0, 1, 0], [0, 0, 1]]}
  - {input: [[5, 5], [5, 5]], k: -1, dtype: 9, output: [[false, false], [true, false]]}
