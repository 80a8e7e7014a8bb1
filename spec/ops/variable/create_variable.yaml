op: CreateVariable
summary: Make a variable that holds a copy of a tensor.
source: TensorFlow
inputs:
  value: {shape: extents()}
outputs:
  variable: {handle: variable, value: value}
typical:
  weights: {m: 64, n: 256, value: [m, n]}
examples:
  - {value: [1, 2], variable: [1, 2]}
