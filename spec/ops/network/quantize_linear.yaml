op: QuantizeLinear
summary: Divide by a scale, add a zero point, and saturate. The quotient is rounded to the nearest, ties to even.
extends: quantisation(y_scale, y_zero_point)
dtypes: [float16, bfloat16, float32, int32]
data: [sparse]  # Small whole numbers over a power of two are often ties.
let:
  targets: >-
    dtypes("uint8", "int8", "uint16", "int16", "float8", "int4", "uint4", "float4_e2m1fn", "int2", "uint2", "float6")
  target: type_name(output_dtype) if output_dtype else "uint8" if y_zero_point is None else y_zero_point.dtype
  working: >-
    "float16" if precision == 10 else "bfloat16" if precision == 16
    else "float32" if precision or y_scale.dtype not in FLOATS else y_scale.dtype
  wide: cast(x, "float64")
  exact: (cast(x, working) == wide) & (abs(spread) == 2 ** rint(log(abs(spread)) / log(2)))
  shifted: '"float" in target and y_zero_point is not None and any(y_zero_point != 0)'
  shift: DequantizeLinear(full(x.shape, 0.0), cast(y_scale, "float64"), y_zero_point, axis=axis, block_size=block_size)
  margin: >-
    2 * epsilon(working) * (magnitude(x) + magnitude(shift) + tiny(working)) if shifted
    else where(exact, 0, 2 * epsilon(working) * (magnitude(x) + tiny(working)))
  ends: >-
    [cast(QuantizeLinear(minimum(maximum(wide, -1e200), 1e200) + side * margin, y_scale, y_zero_point, axis=axis,
    block_size=block_size, output_dtype=output_dtype, saturate=saturate), "float64") for side in (-1, 1)]
  rounded_first: >-
    QuantizeLinear(cast(QuantizeLinear(x, y_scale, axis=axis, block_size=block_size, output_dtype=type_code(target),
    precision=precision, saturate=saturate), "float64"), full(y_scale.shape, 1.0), y_zero_point, axis=axis,
    block_size=block_size, saturate=saturate)
  in_range: (abs(spread) >= tiny(working)) & (abs(spread) <= highest(working)) & (magnitude(x) <= highest(working))
inputs:
  x: {shape: null, values: 'near_boundaries(whole, target, y_scale.value if grain == "tensor" else 1)'}
  y_scale: {dtype: [float16, bfloat16, float32, int32, float8_e8m0fnu]}
  y_zero_point:
    dtype: [int8, uint8, int16, uint16, float8, int4, uint4, float4_e2m1fn, int2, uint2, float6]
    values: maybe(full(y_scale.shape, 0) if "float" in own_dtype() and one_of(True, True, False) else data(shared))
attrs:
  output_dtype:
    type: int
    default: 0
    draw: maybe(type_code(pick_dtype(targets) if y_zero_point is None else y_zero_point.dtype)) or 0
  precision: {type: int, default: 0, draw: "one_of(0, 0, 1, 10, 16)", note: The code of the division's float type.}
  saturate: {type: int, default: 1, draw: "one_of(1, 0)", note: "As for Cast. It has an effect only on 8-bit floats."}
outputs:
  y:
    note: >-
      The quotient may be 2 ULP off before it is rounded, unless the scale is a power of two. A float zero point may be
      added before or after that rounding. Before opset 24, an infinite quotient may saturate or not in the fnuz types.
    dtype: target
    shape: x.shape
    slack: max(magnitude(stack(ends, 0) - r), axis=0) if "int" in target or shifted else 0
    also: '[] if "int" in target else [*ends, rounded_first] if shifted else ends'
    undefined: >-
      isnan(x) & ("float8" not in target) | ~in_range
      | (y_scale.dtype == "int32" and precision == 0 and wide % spread != 0)
    why_undefined: The standard does not say what a scale of zero gives, or how integers are divided.
errors:
  one-output-type: >-
    y_zero_point is not None and y_zero_point.dtype in targets and target in targets and y_zero_point.dtype != target
undefined:
  other-types: target not in targets or precision not in (0, 1, 10, 11, 16)
  other-saturate: saturate not in (0, 1)
ours: {inexact: false}
opsets:
  before 23: {inputs: {y_scale: {dtype: T}}, attrs: {precision: null}}
  before 21: {attrs: {output_dtype: null}, errors: {one-output-type: null}}
  before 19: {lacks: [float16, bfloat16], inputs: {y_scale: {dtype: [float32]}}, attrs: {saturate: null}}
examples:
  - {x: [1, 3, 5, -100, 900], y_scale: 2, y_zero_point: {dtype: uint8, data: 10}, y: [10, 12, 12, 0, 255]}
  - {x: [[4, 8, 9]], y_scale: [[2, 3]], block_size: 2, y: [[2, 4, 3]]}
  - {x: [4294967296], y_scale: {dtype: int32, data: 1073741824}, precision: 0, y: [4]}
  - {x: [1, 3, -17, 99], y_scale: 2, y_zero_point: {dtype: int4, data: -1}, y: [-1, 1, -8, 7]}
  - {x: [0.5, 5, 7, -99], y_scale: 2, y_zero_point: {dtype: float4_e2m1fn, data: 0}, y: [0, 2, 4, -6]}
