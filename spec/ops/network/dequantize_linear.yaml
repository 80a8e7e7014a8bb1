op: DequantizeLinear
summary: Subtract a zero point and multiply by a scale.
extends: quantisation(x_scale, x_zero_point)
dtypes: [int8, uint8, int16, uint16, int32]
let:
  steps: DequantizeLinear(x, full(x_scale.shape, 1.0), x_zero_point, axis=axis, block_size=block_size)
  limit: highest("float16") if eps == epsilon("float16") else inf
  half: '"float16" if output_dtype == 10 else "bfloat16"'
inputs:
  x_scale: {dtype: [float16, bfloat16, float32]}
  x_zero_point: {values: 'maybe(full(shared, 0) if T == "int32" else data(shared))'}
attrs:
  output_dtype: {type: int, default: 0, draw: "one_of(0, 0, 1, 10, 16)", note: The code of a float type.}
outputs:
  y:
    note: Both factors may be rounded to the output's dtype before they are multiplied.
    dtype: 'x_scale.dtype if output_dtype == 0 else "float32" if output_dtype == 1 else half'
    shape: x.shape
    accuracy: 2 * eps * abs(r) + where(abs(spread) < t, abs(steps) * t * eps, 0)
    undefined: (abs(steps) > limit) | (magnitude(spread) > (highest("bfloat16") if output_dtype == 16 else limit))
undefined:
  other-types: output_dtype not in (0, 1, 10, 16)
  zero-point-of-int32: T == "int32" and x_zero_point is not None and any(x_zero_point != 0)
examples:
  - {T: uint8, x: [[0, 3], [5, 255]], x_scale: [2, 0.5], x_zero_point: [1, 5], y: [[-2, -1], [8, 125]]}
