op: Flatten
summary: Make a matrix whose rows run over the axes before axis, and whose columns run over the rest.
source: ONNX
dtypes: [any, small]
inputs:
  input: {shape: extents()}
attrs:
  axis: {type: int, default: 1, draw: "one_of(*range(input.ndim + 1), *range(-input.ndim, 0))"}
outputs:
  output: {view: true, shape: "[prod(input.shape[:axis]), prod(input.shape[axis:])]"}
errors:
  axis-in-range: not -input.ndim <= axis <= input.ndim
laws:
  reshape-undoes-it: Reshape(output, input.shape, allowzero=1) == input
typical:
  head: {c: 512, h: 7, input: [2, c, h, h]}
examples:
  - {input: [[[1, 2]], [[3, 4]]], axis: -1, output: [[1, 2], [3, 4]]}
  - {input: 7, axis: 0, output: [[7]]}
opsets:
  before 21: {lacks: [float8]}
  before 14:
    laws:
      reshape-undoes-it: {holds: "Reshape(output, input.shape) == input", when: input.size > 0}
