op: AssignAddVariable
summary: Add a tensor of the same shape and dtype to a variable, atomically. Integers wrap around.
source: TensorFlow
dtypes: numeric
let:
  total: Add(variable, value)
inputs:
  variable: {handle: variable, shape: extents(), update: total}
  value: {shape: variable.shape}
outputs: {}
errors:
  same-dtype: {when: value.dtype != variable.dtype, raises: InvalidArgument}
  not-bool: {when: variable.dtype == "bool", raises: InvalidArgument}
  same-shape: {when: value.shape != variable.shape, raises: InvalidArgument}
undefined:
  cancels-to-a-subnormal: >-
    T in ("float32", "bfloat16") and
    any((total != 0) & (abs(total) < tiny(T)) & (minimum(abs(variable), abs(value)) >= tiny(T)))
typical:
  weights: {m: 64, n: 256, variable: [m, n]}
examples:
  - {T: int8, variable: [1, 127], value: [2, 1], after: [3, -128]}
  - {variable: [1, 2], value: 1, error: same-shape}
  - {T: bool, variable: [true], value: [true], error: not-bool}
