op: ReduceMin
summary: Take the least element along axes. Of no elements, that is infinity or the dtype's highest value.
extends: extremum
let:
  rest: min(where(isnan(data), inf, cast(data, "float64")), axis=over, keepdims=keepdims, initial=inf)
examples:
  - {data: [[1, 5], [3, -4]], axes: [0], keepdims: 0, reduced: [1, -4]}
  - {T: int8, data: [], reduced: [127]}
