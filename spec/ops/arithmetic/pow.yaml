op: Pow
summary: Raise X to the power Y element by element, with broadcasting. The result has the dtype of X.
note: An integer base with a float exponent may be computed in floats, and then rounded either way.
extends: binary(X, Y, Z)
dtypes: [float, int32, int64]
let:
  real: Pow(cast(X, "float64"), Y)
  precision: epsilon("float64" if Y.dtype == "float64" else "float32")
  small_and_whole: (Y == floor(Y)) & (abs(r) <= 2 / precision)
  unrepresentable: (Y < 0) | ~(abs(real) < highest(T))
  # Libraries take a square root for these, which differs from C's pow.
  root_of_an_end: (abs(Y) == 0.5) & ((X == -inf) | (X == 0) & signbit(X))
  # An integer exponent this large loses its parity on the way to float64.
  parity_lost: Y.dtype in ("int64", "uint64") and signbit(X) & (magnitude(Y) >= 2**53)
draw:
  kind: one_of("whole", "any", "shortcut")
  shortcut: one_of(2, 0.5, 3, 1, 0, -0.5, -1, -2)
inputs:
  Y:
    dtype: numeric
    shape: null
    values: >-
      integers(second_shape, 0, one_of(3, 12, 63)) if kind == "whole"
      else full(second_shape, shortcut if T in FLOATS else abs(shortcut)) if kind == "shortcut"
      else data(second_shape) if T in FLOATS else maximum(abs(data(second_shape)), 0)
outputs:
  Z:
    accuracy: (2 if bits(T) == 16 else 16) * ulp(r) + (0 if T == "float16" else t)
    slack: where(small_and_whole, 0, 1 + 16 * precision * abs(r)) if Y.dtype in FLOATS else 0
    also: >-
      [where(root_of_an_end, where(X == 0, -r, nan), where(parity_lost, -r, r))]
      if T in FLOATS and any(root_of_an_end | parity_lost) else []
    undefined: T not in FLOATS and parity_lost | unrepresentable
    why_undefined: An integer power that does not fit, or is a fraction, has no value.
undefined:
  negative-integer-exponent: T not in FLOATS and Y.dtype in SIGNED and any(Y < 0)
examples:
  - {X: [[4], [-4]], Y: [0.5, -1, 3], Z: [[2, 0.25, 64], [.nan, -0.25, -64]]}
  - {T: int64, X: [0, -2, 3], Y: {dtype: uint8, data: [0, 3, 39]}, Z: [1, -8, 4052555153018976267]}
opsets:
  before 15:
    inputs: {Y: {dtype: [float16, float32, float64, integer]}}
