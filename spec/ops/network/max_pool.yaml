op: MaxPool
summary: Take the greatest element of each window, padding aside, and its index in the flattened input.
extends: pool
dtypes: [float, int8, uint8]
let:
  holders: sum(windowed(cast(X, "float64"), slides, nan) == cast(Y, "float64"), axis=range(rank))
attrs:
  storage_order: {type: int, default: 0, draw: "one_of(0, 1)", note: 1 numbers each plane in column-major order.}
outputs:
  Y: {undefined: isnan(r) | vacant, signed_zero: false}
  Indices:
    note: Not judged where several elements of a window hold its maximum.
    dtype: int64
    optional: true
    shape: pooled
    undefined: holders != 1
undefined:
  other-storage-order: storage_order not in (0, 1)
examples:
  - {X: [[[1, 4, 2, 3, -5]]], kernel_shape: [2], strides: [2], ceil_mode: 1, Y: [[[4, 3, -5]]], Indices: [[[1, 3, 4]]]}
  - {X: [[[[1, 9], [2, 3]]]], kernel_shape: [2, 2], storage_order: 1, Y: [[[[9]]]], Indices: [[[[2]]]]}
  - {X: [[[1, 2, 3]]], kernel_shape: [2], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
