op: MaxPool
summary: Take the greatest element of each window, padding aside, and its index in the flattened input.
extends: pool
dtypes: [float, int8, uint8]
let:
  items: window_items(cast(X, "float64"), slides, -inf)
  rest: max(where(isnan(items), -inf, items), axis=0, initial=-inf)
  steps: "[prod(X.shape[2:a] if storage_order and a > 1 else X.shape[a + 1:]) for a in range(X.ndim)]"
  places: window_items(sum(coordinates(X.shape, a) * step for a, step in enumerate(steps)), slides, -1)
  eligible: (items == rest) | isnan(items)
attrs:
  storage_order: {type: int, default: 0, draw: "one_of(0, 1)", note: 1 numbers each plane in column-major order.}
outputs:
  Y:
    note: With a NaN in the window, NaN or the greatest of the rest.
    also: "[rest, where(isinf(rest) & isnan(r), lowest(T), r)] if any(isnan(r)) else []"
    undefined: vacant
    why_undefined: &vacant A window that dilation leaves with padding alone has no value.
    signed_zero: false
  Indices:
    note: That of any element of the window that holds its maximum, or a NaN.
    dtype: int64
    optional: true
    shape: pooled
    also: where(eligible & (places >= 0), places, r) if sum(eligible) > r.size else []
    undefined: vacant
    why_undefined: *vacant
choose_outputs: one_of(None, ["Y"])
undefined:
  other-storage-order: storage_order not in (0, 1)
examples:
  - {X: [[[1, 4, 2, 3, -5]]], kernel_shape: [2], strides: [2], ceil_mode: 1, Y: [[[4, 3, -5]]], Indices: [[[1, 3, 4]]]}
  - {X: [[[[1, 9], [2, 3]]]], kernel_shape: [2, 2], storage_order: 1, Y: [[[[9]]]], Indices: [[[[2]]]]}
  - {X: [[[1, 2, 3]]], kernel_shape: [2], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
