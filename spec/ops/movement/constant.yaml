op: Constant
summary: Return the tensor, the number or the list of numbers that the one attribute holds.
note: Strings and sparse tensors are not covered, so there is no value_string, value_strings or sparse_value.
source: ONNX
let:
  floats: value_floats if value_float is None else value_float
  ints: value_ints if value_int is None else value_int
  result: value if value is not None else cast(ints, "int64") if floats is None else cast(floats, "float32")
draw:
  numbers: data([count(min=0)], "float32")
attrs:
  value: {type: tensor, draw: 'data(extents(), pick_dtype(dtypes("any", "small"))) if integer(0, 3) < 3 else None'}
  value_float:
    type: float
    draw: one_of(1.5, -0.0, 0.1, 1e-45, lowest("float32")) if value is None and flag() else None
  value_floats:
    type: floats
    draw: where(isfinite(numbers), numbers, 0).values if value is None and value_float is None and flag() else None
  value_int: {type: int, draw: "integer(INT64_MIN, INT64_MAX) if value is None and floats is None and flag() else None"}
  value_ints:
    type: ints
    draw: data(numbers.shape, "int64").values if value is None and floats is None and value_int is None else None
outputs:
  output: {dtype: result.dtype, value: result}
errors:
  one-value: sum(each is not None for each in (value, value_float, value_floats, value_int, value_ints)) != 1
undefined:
  other-type: result.dtype not in dtypes("any", "small")
examples:
  - {value: {dtype: int8, data: [[1], [-2]]}, output: [[1], [-2]]}
  - {value_float: 2.5, output: 2.5}
  - {value_ints: [7], output: [7]}
  - {value_floats: [], output: []}
  - {value_float: 1, value_int: 1, error: one-value}
