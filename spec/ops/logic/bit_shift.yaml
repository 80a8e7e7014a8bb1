op: BitShift
summary: Move the bits of X left or right by Y places, with broadcasting. Bits that leave the dtype are lost.
extends: binary(X, Y, Z)
dtypes: unsigned
inputs:
  Y: {shape: null, values: "integers(second_shape, 0, one_of(bits(T) - 1, 3))"}
attrs:
  direction: {type: string, required: true, draw: 'one_of("LEFT", "RIGHT")'}
outputs:
  Z: {undefined: Y >= bits(T), why_undefined: Processors differ on a shift by the width or more.}
errors:
  known-direction: direction not in ("LEFT", "RIGHT")
examples:
  - {X: [3, 129], Y: [2, 1], direction: LEFT, Z: [12, 2]}
  - {X: [13, 128], Y: [2, 7], direction: RIGHT, Z: [3, 1]}
