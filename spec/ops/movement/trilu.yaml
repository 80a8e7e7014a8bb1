op: Trilu
summary: Keep each matrix's elements on and above diagonal k, or on and below it if upper is 0. The rest become zero.
source: ONNX
since: 14
inputs:
  input: {shape: "[*(extents(max=6) if flag() else []), extent(), extent()]"}
  k: {host: true, optional: true, dtype: int64, values: "maybe(integer(-input.shape[-2] - 1, input.shape[-1] + 1))"}
attrs:
  upper: {type: int, default: 1, draw: "one_of(1, 0)"}
outputs:
  output: {shape: input.shape}
errors:
  has-matrices: input.ndim < 2
  one-diagonal: k is not None and k.size > 1
undefined:
  scalar-k: k is not None and k.ndim != 0
  boolean-flag: upper not in (0, 1)
typical:
  causal-mask: {q: [256, 1], n: [256, 2048], input: "one_of([q, n], [2, 1, q, n])", k: "one_of(None, 0, 1, -1, n - q)"}
examples:
  - {input: [[1, 2, 3], [4, 5, 6]], k: 1, output: [[0, 2, 3], [0, 0, 6]]}
  - {input: [[1, 2, 3], [4, 5, 6]], upper: 0, output: [[1, 0, 0], [4, 5, 0]]}
