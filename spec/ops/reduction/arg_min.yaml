op: ArgMin
summary: Find the index of the least element along axis; of several, the first, or with select_last_index the last.
extends: search
let:
  rest: min(where(isnan(data), inf, cast(data, "float64")), axis=axis, keepdims=True)
examples:
  - {data: [[1, 1, 7], [4, 3, 2]], axis: 1, keepdims: 0, reduced: [0, 2]}
  - {data: [1, 1, 7], select_last_index: 1, reduced: [1]}
