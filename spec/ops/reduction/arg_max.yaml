op: ArgMax
summary: Find the index of the greatest element along axis; of several, the first, or with select_last_index the last.
extends: search
let:
  rest: max(where(isnan(data), -inf, cast(data, "float64")), axis=axis, keepdims=True)
examples:
  - {data: [[1, 7, 7], [4, 2, 3]], axis: 1, keepdims: 0, reduced: [1, 0]}
  - {data: [1, 7, 7], select_last_index: 1, reduced: [2]}
