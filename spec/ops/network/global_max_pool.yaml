op: GlobalMaxPool
summary: Take the greatest element of each channel of each image.
extends: global_pool
let:
  rest: max(where(isnan(X), -inf, cast(X, "float64")), axis=over, keepdims=True)
outputs:
  Y:
    note: With a NaN in the channel, NaN or the greatest of the rest.
    also: "[rest, where(isinf(rest) & isnan(r), lowest(T), r)] if any(isnan(r)) else []"
    signed_zero: false
examples:
  - {X: [[[1, 6, 2], [-4, -5, -3]]], Y: [[[6], [-3]]]}
