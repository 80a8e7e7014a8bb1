op: ConstantOfShape
summary: Make a tensor of the given shape, filled with the one element of value, or else with a float32 zero.
note: The text asks only for one element in value, but ONNX's type inference also demands rank 1.
source: ONNX
inputs:
  input: {host: true, dtype: int64, values: extents()}
attrs:
  value: {type: tensor, draw: 'maybe(data([1], pick_dtype(dtypes("any", "small"))))'}
outputs:
  output: {dtype: '"float32" if value is None else value.dtype', shape: input.values}
errors:
  not-negative: any(input < 0)
  one-element: value is not None and value.size != 1
undefined:
  flat-shape: input.ndim != 1
  flat-value: value is not None and value.ndim != 1
  other-type: value is not None and value.dtype not in dtypes("any", "small")
opsets:
  before 20: {lacks: [bfloat16, float8]}
typical:
  mask: {q: 64, k: 256, input: [2, 1, q, k]}
examples:
  - {input: [2, 1], value: {dtype: int32, data: [7]}, output: [[7], [7]]}
  - {input: [], output: 0}
  - {input: [2], value: {dtype: float32, data: [1, 2]}, error: one-element}
