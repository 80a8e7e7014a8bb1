extends: reduce
dtypes: [float, int8, int32, int64, uint8, uint32, uint64, bool]
outputs:
  reduced:
    note: With a NaN among the elements, NaN or the extreme of the rest.
    also: "[rest, where(isinf(rest) & isnan(r), sign(rest) * highest(T), r)] if T in FLOATS and any(isnan(r)) else []"
    signed_zero: false
opsets:
  before 20: {lacks: [bool]}
