# A tensor that is computed from a few numbers, in the dtype that `output_datatype` names.
source: ONNX
since: 17
dtypes: [int32, int64]
let:
  target: type_name(output_datatype)
  targets: dtypes("float", "integer")
attrs:
  output_datatype:
    type: int
    default: 1
    draw: type_code(pick_dtype(dtypes("float") if integer(0, 2) < 2 else dtypes("integer")))
outputs:
  output: {dtype: target}
errors:
  known-type: not 0 < output_datatype < 256 or target == "bool"
undefined:
  other-type: target not in targets
