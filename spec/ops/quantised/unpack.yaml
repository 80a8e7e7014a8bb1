op: Unpack
summary: Read count codes, of so many bits or as digits in a radix, from the words of each row along an axis.
note: What lies past the last code, in its group or in its word, is ignored.
extends: packing
since: 29
dtypes: [uint8, uint32]
let:
  word_bits: 8 if T == "uint8" else 32
  groups: ceil_div(count.value, digits)
  words: ceil_div(groups * width, word_bits)
  spare: 2 ** word_bits - 2 ** ((groups * width - 1) % word_bits + 1)
  whole_groups: Unpack(X, groups * digits, axis=axis, radix=radix, group_size=group_size)
  packed_again: Pack(whole_groups, axis=axis, radix=radix, group_size=group_size, output_type=type_code(T))
draw:
  whole: "[*outer, words, *inner]"
  packed: >-
    Pack(integers([*outer, groups * digits, *inner], 0, base - 1), axis=axis, radix=base, group_size=digits,
    output_type=type_code(T))
inputs:
  X: {values: "packed | integers(whole, 0, highest(T)) & where(coordinates(whole, axis) == words - 1, spare, 0)"}
  count: {dtype: [int64], host: true, values: length}
outputs:
  Y: {dtype: uint8, shape: "replace(X.shape, axis, count.value)"}
undefined:
  other-count: count.ndim != 0 or count.value < 0 or X.shape[axis] != words
  group-out-of-range: >-
    base ** digits < 2 ** width
    and any((packed_again != X) & ((coordinates(X.shape, axis) < words - 1) | ((packed_again | spare) != (X | spare))))
examples:
  - {X: [0x21, 0xAF], count: 3, bits: 4, Y: [1, 2, 15]}
  - {T: uint32, X: [4417], count: 4, radix: 10, group_size: 3, Y: [1, 2, 3, 4]}
