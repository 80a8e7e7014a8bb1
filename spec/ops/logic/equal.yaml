op: Equal
summary: Whether A equals B, element by element, with broadcasting. NaN equals nothing, and the two zeros are equal.
extends: comparison
dtypes: any
inplace: {when: T == "bool" and result_shape == list(A.shape)}
examples:
  - {A: [1, 2, .nan, 0], B: [1, 3, .nan, -0.0], C: [true, false, false, true]}
