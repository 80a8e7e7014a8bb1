# The two integer divisions that trap on common processors are never made.
extends: binary
draw:
  divisor: data(second_shape)
  at_lowest: A == lowest(T) if A.shape == divisor.shape else any(A == lowest(T))
inputs:
  B:
    shape: null
    values: divisor if T in FLOATS else where((divisor == 0) | (divisor == -1) & at_lowest, 7, divisor)
undefined:
  integer-by-zero: T not in FLOATS and any(B == 0)
  quotient-overflows: T in SIGNED and any((A == lowest(T)) & (B == -1))
