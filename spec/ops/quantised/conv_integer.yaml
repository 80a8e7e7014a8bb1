op: ConvInteger
summary: Subtract a zero point from each 8-bit operand, and convolve them as Conv does, into 32-bit integers.
note: The padding stands for zero, and so holds the input's zero point.
extends: quantised_conv
let:
  of_input: "[] if x_zero_point is None else [x_zero_point]"
  of_weights: "[] if w_zero_point is None else [w_zero_point]"
inputs:
  x: {values: "integers(image, lowest(T), highest(T))"}
  w: {dtype: [int8, uint8], values: "integers(bank, lowest(own_dtype()), highest(own_dtype()))"}
  x_zero_point: {optional: true, shape: "one_of([], None, [1])"}
  w_zero_point: {optional: true, dtype: w.dtype, shape: maybe(by_filter)}
outputs:
  y:
    dtype: int32
    undefined: terms * 255**2 > INT32_MAX and products > INT32_MAX
    why_undefined: A sum that may overflow 32 bits has no certain value.
examples:
  - {T: uint8, x: [[[255, 255]]], w: {dtype: int8, data: [[[-128, -128]]]}, y: [[[-65280]]]}
  - {T: uint8, x: [[[3, 5]]], w: {dtype: int8, data: [[[1, 2]], [[4, 7]]]}, x_zero_point: 2,
    w_zero_point: {dtype: int8, data: [0, 5]}, pads: [1, 0], y: [[[2, 7], [2, 5]]]}
  - {x: [[[1, 2]]], w: [[[1, 1]]], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
