op: Max
summary: The greatest of any number of tensors, element by element, with broadcasting.
extends: extreme(max)
examples:
  - {data_0: [[1, 5], [[2], [4]], 3], max: [[3, 5], [4, 5]]}
