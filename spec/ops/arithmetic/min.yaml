op: Min
summary: The least of any number of tensors, element by element, with broadcasting.
extends: extreme(min)
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
  inexact: false
examples:
  - {data_0: [[1, 5], [[2], [4]], 3], min: [[1, 2], [1, 3]]}
