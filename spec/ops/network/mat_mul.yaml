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
    accuracy: sum_bound(terms, magnitudes, exact=integral(A, B))
    undefined: T not in FLOATS and magnitudes >= highest(T)
errors:
  has-a-dimension: A.ndim == 0 or B.ndim == 0
  same-inner-extent: terms != B.shape[max(-2, -B.ndim)]
  broadcastable: batch is None
examples:
  - {A: [[1, 2], [3, 4]], B: [10, 1], Y: [12, 34]}
