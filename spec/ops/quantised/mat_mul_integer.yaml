op: MatMulInteger
summary: Subtract a zero point from each 8-bit operand, and multiply them as MatMul does, into 32-bit integers.
extends: quantised_product(A, B, Y)
let:
  of_rows: "[] if a_zero_point is None else [a_zero_point]"
  of_columns: "[] if b_zero_point is None else [b_zero_point]"
  a_zero: 0 if a_zero_point is None else reshape(a_zero_point, (row_shapes or [[]])[0])
  magnitudes: >-
    MatMul(abs(cast(A, "float64") - a_zero), abs(cast(B, "float64") - (0 if b_zero_point is None else b_zero_point)))
inputs:
  A: {values: "integers(left, lowest(T), highest(T))"}
  B: {dtype: [int8, uint8], values: "integers(right, lowest(own_dtype()), highest(own_dtype()))"}
  a_zero_point: {optional: true, shape: maybe(by_row)}
  b_zero_point: {optional: true, dtype: B.dtype, shape: maybe(by_column)}
outputs:
  Y:
    dtype: int32
    undefined: terms * 255**2 > INT32_MAX and magnitudes > INT32_MAX
    why_undefined: A sum that may overflow 32 bits has no certain value.
examples:
  - {T: uint8, A: [[255, 255]], B: {dtype: int8, data: [[127], [127]]}, Y: [[64770]]}
  - {T: uint8, A: [[1, 2], [3, 5]], B: {dtype: int8, data: [[1, 0], [2, 7]]}, a_zero_point: [1, 5],
    b_zero_point: {dtype: int8, data: [0, 3]}, Y: [[2, 4], [-2, 6]]}
  - {A: [[[1]], [[2]]], B: [[[1]], [[2]], [[3]]], error: broadcastable}
