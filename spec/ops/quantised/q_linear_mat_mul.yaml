op: QLinearMatMul
summary: Multiply the real matrices that two quantised operands stand for, and quantise the product.
extends: quantised_product(a, b, y)
dtypes: [uint8, int8, float8]
let:
  of_rows: "[a_scale, a_zero_point]"
  of_columns: "[b_scale, b_zero_point]"
  pairs: "[of_rows, of_columns, [y_scale, y_zero_point]]"
  scales: '[cast(p[0], "float64") for p in pairs]'
  upright: (row_shapes or [[]])[0]
  a_steps: cast(a, "float64") - reshape(cast(a_zero_point, "float64"), upright)
  b_steps: cast(b, "float64") - cast(b_zero_point, "float64")
  unit: >-
    MatMul(full(rows, reshape(scales[0], upright)), full(columns or [1], scales[1])) / scales[2].value
  steps: MatMul(a_steps, b_steps) * unit
  magnitudes: MatMul(magnitude(a_steps), magnitude(b_steps))
  exact: integral(a_steps, b_steps) and all([all(s == 2 ** rint(log(s) / log(2))) for s in scales])
  rounding: >-
    (terms + 8) * epsilon("float32") / 2 * magnitudes * unit + 2 * epsilon(a_scale.dtype) * abs(steps)
    + (0 if "float" in y_zero_point.dtype else 128 * epsilon("float32"))
  margin: where(exact & (magnitudes <= 2**24), 0, rounding)
  ends: >-
    [cast(QuantizeLinear(steps + side * margin, 1.0, reshape(y_zero_point, [])), "float64") for side in (-1, 1)]
  lost: ~isfinite(steps) | ("int" in T and "int" in b.dtype and magnitudes > INT32_MAX)
draw:
  dyadic: flag()
  centred: not flag()
  reach: >-
    (128 * sqrt(K + 1) if centred else 64 * (K + 1)) / prod([32 for name in (T, b.dtype) if "float" in name])
inputs:
  a: {values: 'data(left) if "float" in T else integers(left, lowest(T), highest(T))'}
  a_scale:
    dtype: [float32, float16, bfloat16]
    draw_dtype: pick_dtype(["float32", *dtypes("float32", "float16", "bfloat16")])
    values: 2.0 ** integers(by_row, -7, -5) * (1 if dyadic else 1 + magnitude(data(by_row)) % 1)
  a_zero_point: {values: 'full(by_row, 0) if "float" in T else data(by_row)'}
  b:
    dtype: [int8, uint8, float8]
    draw_dtype: &alike pick_dtype([T, "float8_e4m3fn", "int8"] if "float" in T else ["int8", "uint8"])
    values: data(right) if "float" in own_dtype() else integers(right, lowest(own_dtype()), highest(own_dtype()))
  b_scale:
    dtype: a_scale.dtype
    values: 2.0 ** integers(by_column, -7, -5) * (1 if dyadic else 1 + magnitude(data(by_column)) % 1)
  b_zero_point:
    dtype: b.dtype
    values: full(by_column, 128 * (b.dtype == "uint8")) if centred or "float" in b.dtype else data(by_column)
  y_scale:
    dtype: a_scale.dtype
    values: full(one_of([], [1]), min(2 ** ceil(log(reach) / log(2) - 10), 2**14) * (1 if dyadic else 1.7))
  y_zero_point:
    dtype: [uint8, int8, float8]
    draw_dtype: *alike
    values: full(y_scale.shape, 0) if "float" in own_dtype() else data(y_scale.shape)
outputs:
  y:
    note: >-
      The sum may be made in float32, and the scales combined in their own dtype. With whole operands and scales that
      are powers of two the result is exact, and ties go to even.
    dtype: y_zero_point.dtype
    signed_zero: false
    undefined: lost | (ends[0] != ends[1])
    between: "[where(lost, -inf, ends[0]), where(lost, inf, ends[1])]"
errors:
  same-shapes: any([scale.shape != zero.shape and not scale.size == zero.size == 1 for scale, zero in pairs])
undefined:
  output-not-per-tensor: y_scale.shape not in ((), (1,)) or y_zero_point.shape not in ((), (1,))
  extreme-scale: not all([all((s >= 2**-24) & (s <= 2**24)) for s in scales])
  float-zero-point: any(["float" in zero.dtype and any(zero != 0) for _, zero in pairs])
opsets:
  before 21: {lacks: [float8, float16, bfloat16]}
ours: {inexact: false}
examples:
  - {T: uint8, a: [[3, 5], [2, 1], [255, 255]], a_scale: 0.5, a_zero_point: 1, b: {dtype: int8, data: [[5], [1]]},
    b_scale: 2, b_zero_point: {dtype: int8, data: 0}, y_scale: 2, y_zero_point: {dtype: uint8, data: 11},
    y: [[18], [13], [255]]}
  - {a: [[[1]], [[2]]], a_scale: 1, a_zero_point: 0, b: [[[1]], [[2]], [[3]]], b_scale: 1, b_zero_point: 0, y_scale: 1,
    y_zero_point: 0, error: broadcastable}
