op: QuantizeLinear
summary: Divide by a scale, round to the nearest even integer, add a zero point, and saturate.
extends: quantisation(y_scale, y_zero_point)
dtypes: [float16, bfloat16, float32, int32]
data: [sparse]  # Small whole numbers over a power of two are often ties.
let:
  codes: '["uint8", "int8", "uint16", "int16"]'
  working: >-
    "float16" if precision == 10 else "bfloat16" if precision == 16
    else "float32" if precision or y_scale.dtype == "int32" else y_scale.dtype
  wide: cast(x, "float64")
  exact: (cast(x, working) == wide) & (abs(spread) == 2 ** rint(log(abs(spread)) / log(2)))
  margin: where(exact, 0, 2 * epsilon(working) * (magnitude(x) + tiny(working)))
  ends: >-
    [cast(QuantizeLinear(wide + side * margin, y_scale, y_zero_point, axis=axis, block_size=block_size,
    output_dtype=output_dtype), "int32") for side in (-1, 1)]
  in_range: (abs(spread) >= tiny(working)) & (abs(spread) <= highest(working)) & (magnitude(x) <= highest(working))
inputs:
  y_scale: {dtype: [float16, bfloat16, float32, int32]}
  y_zero_point: {dtype: [int8, uint8, int16, uint16], shape: maybe(shared)}
attrs:
  output_dtype:
    type: int
    default: 0
    draw: one_of(0, *[code for code, name in enumerate(codes, 2) if y_zero_point is None or y_zero_point.dtype == name])
  precision: {type: int, default: 0, draw: "one_of(0, 0, 1, 10, 16)", note: The code of the division's float type.}
  saturate: {type: int, default: 1, draw: "one_of(1, 0)", note: It has no effect on integer results.}
outputs:
  y:
    note: The quotient may be 2 ULP off before it is rounded, unless the scale is a power of two.
    dtype: codes[output_dtype - 2] if output_dtype else "uint8" if y_zero_point is None else y_zero_point.dtype
    shape: x.shape
    slack: max(abs(stack(ends, 0) - r), axis=0)
    undefined: >-
      isnan(x) | ~in_range | (y_scale.dtype == "int32" and precision == 0 and wide % spread != 0)
    why_undefined: The standard does not say what a scale of zero gives, or how integers are divided.
errors:
  one-output-type: >-
    y_zero_point is not None and y_zero_point.dtype in codes and 2 <= output_dtype <= 5
    and y_zero_point.dtype != codes[output_dtype - 2]
undefined:
  other-types: output_dtype not in (0, 2, 3, 4, 5) or precision not in (0, 1, 10, 11, 16)
  other-saturate: saturate not in (0, 1)
ours: {inexact: false}
examples:
  - {x: [1, 3, 5, -100, 900], y_scale: 2, y_zero_point: {dtype: uint8, data: 10}, y: [10, 12, 12, 0, 255]}
  - {x: [[4, 8, 9]], y_scale: [[2, 3]], block_size: 2, y: [[2, 4, 3]]}
  - {x: [4294967296], y_scale: {dtype: int32, data: 1073741824}, y: [4]}
