op: Max
summary: The greatest of any number of tensors, element by element, with broadcasting.
extends: extreme(max)
ours:
  lost nan: ONNX does not say what a NaN gives here; opconform demands NaN.
  inexact: false
examples:
  - {data_0: [[1, 5], [[2], [4]], 3], max: [[3, 5], [4, 5]]}
