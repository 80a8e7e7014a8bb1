op: AssignVariable
summary: Replace a variable's value with a copy of a tensor. The shape may change; the dtype may not.
source: TensorFlow
inputs:
  variable: {handle: variable, shape: extents(), update: value}
  value: {shape: extents() if flag() else variable.shape}
outputs: {}
errors:
  same-dtype: {when: value.dtype != variable.dtype, raises: InvalidArgument}
typical:
  weights: {m: 64, n: 256, variable: [m, n]}
examples:
  - {variable: [1, 2], value: [[3]], after: [[3]]}
