extends: along(data)
dtypes: numeric
attrs:
  axis: {type: int, default: 0, draw: chosen}
  keepdims: {type: int, default: 1, draw: "one_of(1, 0)"}
  select_last_index: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  reduced:
    dtype: int64
    shape: replace(data.shape, axis, 1) if keepdims else without(data.shape, axis)
    undefined: T in FLOATS and any(isnan(data), axis=axis, keepdims=keepdims)
errors:
  axis-in-range: not -data.ndim <= axis < data.ndim
undefined:
  nothing-to-search: data.shape[axis] == 0
  other-flags: keepdims not in (0, 1) or select_last_index not in (0, 1)
