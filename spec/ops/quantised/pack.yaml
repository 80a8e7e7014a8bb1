op: Pack
summary: Pack codes of so many bits, or groups of digits in a radix, into the words of each row along an axis.
extends: packing
since: 29
dtypes: [uint8]
let:
  words: ceil_div(ceil_div(X.shape[axis], digits) * width, 8 if output_type == 2 else 32)
inputs:
  X: {values: "integers([*outer, length, *inner], 0, base - 1)"}
attrs:
  output_type: {type: int, default: 2, draw: "one_of(2, 12)", note: The code of uint8 or uint32.}
outputs:
  Y: {dtype: type_name(output_type), shape: "replace(X.shape, axis, words)"}
errors:
  word-type: output_type not in (2, 12)
undefined:
  code-out-of-range: any(X > base - 1)
laws:
  unpack-undoes-it: Unpack(Y, X.shape[axis], axis=axis, bits=bits, radix=radix, group_size=group_size) == X
examples:
  - {X: [1, 2, 15], bits: 4, Y: [0x21, 0x0F]}
  - {X: [[7], [0], [7]], bits: 3, axis: 0, Y: [[0xC7], [0x01]]}
  - {X: [1, 2, 3, 4], radix: 10, group_size: 3, output_type: 12, Y: [4417]}  # 321 + 4 * 1024
