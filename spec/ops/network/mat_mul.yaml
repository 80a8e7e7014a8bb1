op: MatMul
summary: Multiply matrices, broadcasting over leading dimensions. A 1-D operand acts as a row or a column.
source: ONNX
dtypes: [float, int32, int64, uint32, uint64]
data: [sparse, odd, odd-second, cancelling]
let:
  batch: broadcast(A.shape[:-2], B.shape[:-2])
  terms: A.shape[-1]
  magnitudes: MatMul(magnitude(A), magnitude(B))
draw:
  K: extent()
  leading: extents(max=3) if flag() else []
inputs:
  A: {shape: "[K] if integer(0, 5) == 5 else [*broadcastable(leading), extent(), K]"}
  B: {shape: "[K] if integer(0, 5) == 5 else [*broadcastable(leading), K, extent()]"}
outputs:
  Y:
    shape: "[*batch, *A.shape[-2:-1], *(B.shape[-1:] if B.ndim > 1 else [])]"
    accuracy: sum_bound(terms, magnitudes, exact=integral(A, B), total=abs(r))
    undefined: T not in FLOATS and magnitudes >= highest(T)
errors:
  has-a-dimension: A.ndim == 0 or B.ndim == 0
  same-inner-extent: terms != B.shape[max(-2, -B.ndim)]
  broadcastable: batch is None
typical:
  projection: {m: [64, 16], k: [768, 128], n: [128, 512], A: "one_of([m, k], [one_of(2, 3, 5), m, k])", B: [k, n]}
  square: {m: [256, 512, 64], k: [256, 256, 64], n: [256, 128, 64], A: [m, k], B: [k, n]}
  deep: {m: 32, k: 4096, n: 32, A: [m, k], B: [k, n]}
  decode: {k: [256, 2048], n: [512, 64], A: "one_of([1, k], [1, 1, k], [k])", B: [k, n]}
  few-rows: {m: [4, 2], k: 256, n: 256, A: [m, k], B: [k, n]}
  column: {m: 256, k: 256, A: [m, k], B: "one_of([k, 1], [k], [k, 4])"}
  scores: {h: 4, q: [32, 1, 64], d: [64, 128, 64], s: [77, 128, 64], A: [2, h, q, d], B: "[2, one_of(h, 1), d, s]"}
  mixing: {h: 4, q: [48, 1], s: [48, 512], d: [32, 64], A: [h, q, s], B: [h, s, d]}
examples:
  - {A: [[1, 2], [3, 4]], B: [10, 1], Y: [12, 34]}
