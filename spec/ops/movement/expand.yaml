op: Expand
summary: Broadcast a tensor against a shape. It works both ways, so the result may be larger than shape.
source: ONNX
let:
  # The standard multiplies by ones of this shape, so a backend may allocate them before it looks at the input.
  vast: prod(shape.values) > 2**24
draw:
  whole: extents()
inputs:
  input: {shape: "broadcastable([one_of(n, 1) for n in whole] if flag() else whole)"}
  shape: {host: true, dtype: int64, values: broadcastable(whole)}
outputs:
  output: {view: true, shape: "broadcast(input.shape, shape.values)"}
errors:
  not-negative: any(shape < 0)
  broadcastable: broadcast(input.shape, shape.values) is None and not vast
undefined:
  beyond-memory: vast
  flat-shape: shape.ndim != 1
typical:
  shared-heads: {s: 64, d: 64, input: [1, 2, 1, s, d], shape: [1, 2, 4, s, d]}
  mask: {q: 64, k: 256, input: "one_of([1, 1, 1, k], [q, 1], [k], [])", shape: [2, 1, q, k]}
examples:
  - {input: [[1], [2]], shape: [1, 1, 3], output: [[[1, 1, 1], [2, 2, 2]]]}
