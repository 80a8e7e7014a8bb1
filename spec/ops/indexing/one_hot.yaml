op: OneHot
summary: Add an axis of depth classes, with values[1] at each index and values[0] elsewhere.
note: A negative index counts from the end, one out of range marks nothing, and floats are truncated.
source: ONNX
dtypes: [float16, float32, float64, integer, bool]
let:
  classes: int(depth.value)
draw:
  labels: integers(extents(min=1, max=7), one_of(0, -classes, -classes - 2), classes + one_of(-1, 1))
inputs:
  indices:
    dtype: &numbers [float16, float32, float64, integer]
    values: >-
      labels + one_of(0, 0.75, -0.25) if own_dtype() in FLOATS else
      abs(labels) if own_dtype() == "uint64" else data(labels.shape) if integer(0, 3) == 3 else labels
  depth:
    host: true
    dtype: *numbers
    values: full(one_of([], [1]), min(extent(min=1) + one_of(0, 0.75), highest(own_dtype())))
  values: {shape: "[2]"}
attrs:
  axis: {type: int, default: -1, draw: "one_of(-1, axis(indices.ndim + 1))"}
outputs:
  output: {shape: "insert(indices.shape, axis, classes)"}
errors:
  axis-in-range: not -indices.ndim - 1 <= axis <= indices.ndim
  two-values: values.shape != (2,)
  one-depth: depth.size != 1
  depth-not-negative: classes < 0
undefined:
  flat-depth: depth.ndim > 1
  scalar-indices: indices.ndim == 0
  no-classes: classes == 0
  index-fits-int64: indices.dtype not in SIGNED and not all(abs(cast(indices, "float64")) < 2 ** 63)
typical:
  labels: {n: 64, v: [100, 1000], depth: v, labels: "integers([n], one_of(0, -v), v - 1)"}
examples:
  - {indices: [0, -1, 3, 1.9], depth: 3, values: [5, 7], output: [[7, 5, 5], [5, 5, 7], [5, 5, 5], [5, 7, 5]]}
  - {indices: [1, 1, 0], depth: [2], values: [0, 1], axis: 0, output: [[0, 0, 1], [1, 1, 0]]}
opsets:
  from 28: {dtypes: any}
