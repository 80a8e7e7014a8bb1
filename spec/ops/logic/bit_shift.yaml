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
opsets:
  from 28:
    note: A right shift copies the sign bit. A Y that is negative, or the width or more, moves every bit out.
    dtypes: integer
    inputs:
      Y:
        values: >-
          data(second_shape) if integer(0, 4) == 4 else
          integers(second_shape, one_of(0, -2 * (T in SIGNED)), one_of(bits(T) - 1, 3, bits(T) + 2))
    outputs:
      Z: {undefined: null, why_undefined: null}
    examples:
      - {T: int8, X: [3, 65, 1, -1], Y: [2, 1, 8, -1], direction: LEFT, Z: [12, -126, 0, 0]}
      - {T: int8, X: [13, -13, -13, 13], Y: [2, 2, 8, -1], direction: RIGHT, Z: [3, -4, -1, 0]}
