op: BitCast
summary: Read each element's bits as the dtype that ONNX numbers to, which has as many.
source: ONNX
since: 26
dtypes: [any, small]
let:
  target: type_name(to)
  names: dtypes("any", "small")
draw:
  whole: extents()
inputs:
  input:
    values: BitCast(data(whole, "bool"), to=type_code(T)) if target == "bool" else data(whole)
attrs:
  to: {type: int, required: true, draw: "type_code(pick_dtype([name for name in names if bits(name) == bits(T)]))"}
outputs:
  output: {view: true, dtype: target, shape: input.shape}
errors:
  known-type: not 0 < to < 256
  same-width: target in names and bits(target) != bits(T)
undefined:
  other-type: target not in names
  not-a-boolean: target == "bool" and any(BitCast(input, to=2) > 1)
laws:
  keeps-every-bit: BitCast(output, to=type_code(T)) == input  # In a result, any NaN passes for any other.
typical:
  tokens: {s: 64, d: 768, whole: [s, d]}
examples:
  - {input: [1, -2], to: 12, output: [0x3F800000, 0xC0000000]}
  - {T: uint8, input: [0x38, 0x7E, 0x81], to: 17, output: [1, 448, -0.001953]}
  - {T: int4, input: [7, -7], to: 23, output: [6, -0.5]}
