extends: reduce
dtypes: [float, int8, int32, int64, uint8, uint32, uint64, bool]
outputs:
  reduced: {undefined: isnan(r), signed_zero: false}
