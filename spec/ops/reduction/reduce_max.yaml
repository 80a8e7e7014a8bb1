op: ReduceMax
summary: Take the greatest element along axes. Of no elements, that is minus infinity or the dtype's lowest value.
extends: extremum
let:
  rest: max(where(isnan(data), -inf, cast(data, "float64")), axis=over, keepdims=keepdims, initial=-inf)
examples:
  - {data: [[1, 5], [3, -4]], axes: [0], keepdims: 0, reduced: [3, 5]}
  - {T: int8, data: [], reduced: [-128]}
