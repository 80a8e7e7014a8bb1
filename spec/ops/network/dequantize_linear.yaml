op: DequantizeLinear
summary: Subtract a zero point and multiply by a scale.
extends: quantisation(x_scale, x_zero_point)
dtypes: [int8, uint8, int16, uint16, int32, float8, int4, uint4, float4_e2m1fn, int2, uint2, float6]
let:
  steps: DequantizeLinear(x, full(x_scale.shape, 1.0), x_zero_point, axis=axis, block_size=block_size)
  result: '[name for name in FLOATS if epsilon(name) == eps][0]'
  limit: highest("float16") if result == "float16" else inf
  one_rounding: T not in dtypes("any") and (cast(steps, result) == steps) & (cast(spread, result) == spread)
  underflow: where(abs(spread) < t, abs(steps), 0) + ("float" in T)
inputs:
  x_scale: {dtype: [float16, bfloat16, float32, float8_e8m0fnu]}
  x_zero_point:
    values: maybe(full(shared, 0) if T == "int32" or "float" in T and one_of(True, True, False) else data(shared))
attrs:
  output_dtype:
    type: int
    default: 0
    draw: one_of(0, 0, 1, 10, 16) if x_scale.dtype in FLOATS else one_of(1, 10, 16)
    note: The code of a float type.
outputs:
  y:
    note: >-
      Both factors may be rounded to the output's dtype before they are multiplied. Where that changes neither, the
      product of a small dtype is correctly rounded.
    dtype: type_name(output_dtype) or x_scale.dtype
    shape: x.shape
    accuracy: where(one_rounding, 0, 2 * eps * abs(r) + underflow * t * eps)
    undefined: >-
      (magnitude(steps) > limit) | isinf(steps) & (abs(spread) < t)
      | (magnitude(spread) > (highest("bfloat16") if output_dtype == 16 else limit))
undefined:
  other-types: output_dtype not in (0, 1, 10, 16) or output_dtype == 0 and x_scale.dtype not in FLOATS
  zero-point-of-int32: T == "int32" and x_zero_point is not None and any(x_zero_point != 0)
opsets:
  before 23: {attrs: {output_dtype: null}}
  before 19: {lacks: [float16, bfloat16]}
examples:
  - {T: uint8, x: [[0, 3], [5, 255]], x_scale: [2, 0.5], x_zero_point: [1, 5], y: [[-2, -1], [8, 125]]}
  - {T: int4, x: [[-8, 7, 1]], x_scale: [[0.5, 4]], x_zero_point: [[7, -1]], block_size: 2, y: [[-7.5, 0, 8]]}
  - {T: float4_e2m1fn, x: [-6, 0.5], x_scale: {dtype: float8_e8m0fnu, data: 0.25}, output_dtype: 1, y: [-1.5, 0.125]}
