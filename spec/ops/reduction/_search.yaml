# A spec that extends it defines `rest`, the extreme of what is not NaN.
extends: along(data)
dtypes: numeric
let:
  lanes: replace(data.shape, axis, 1)
  eligible: any(isnan(data), axis=axis, keepdims=True) & (isnan(data) | (cast(data, "float64") == rest))
  places: along(where(eligible, coordinates(data.shape, axis), reshape(r, lanes)), axis)
attrs:
  axis: {type: int, default: 0, draw: chosen}
  keepdims: {type: int, default: 1, draw: "one_of(1, 0)"}
  select_last_index: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  reduced:
    dtype: int64
    shape: replace(data.shape, axis, 1) if keepdims else without(data.shape, axis)
    also: reshape(places, [data.shape[axis], *r.shape]) if T in FLOATS and any(isnan(data)) else []
    note: With a NaN among the elements, the index of any NaN or of any extreme of the rest.
errors:
  axis-in-range: not -data.ndim <= axis < data.ndim
undefined:
  nothing-to-search: data.shape[axis] == 0
  other-flags: keepdims not in (0, 1) or select_last_index not in (0, 1)
