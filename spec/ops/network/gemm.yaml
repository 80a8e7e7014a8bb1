op: Gemm
summary: Compute alpha A B + beta C for matrices, transposing A or B first if asked. C is broadcast.
source: ONNX
dtypes: [float, int32, int64, uint32, uint64]
data: [sparse, odd, odd-second, cancelling]
let:
  left: A.shape[::-1] if transA else A.shape
  right: B.shape[::-1] if transB else B.shape
  result_shape: "[*left[:-1], right[1]]"
  least: tiny(T) if T in FLOATS and alpha != 1 else 0
  product: Gemm(magnitude(A) + least, magnitude(B) + least, transA=transA, transB=transB)
  addend: 0 if C is None else abs(beta) * magnitude(C)
  exact: integral(A, B, C, alpha, beta) and (bits(T) > 16 or C is None and alpha == 1 or abs(r) + addend <= 1 / eps)
  rounded: abs(r) + 1.5 * addend + (0 if abs(alpha) in (0, 0.5, 1, 2) else abs(alpha) * product)
  skipping: >-
    Gemm(A if alpha else full(A.shape, 0.0), B if alpha else full(B.shape, 0.0), C if beta else None,
    alpha=alpha, beta=beta, transA=transA, transB=transB)
  operand: max(max(magnitude(A), initial=0), max(magnitude(B), initial=0))
  vanishes: any([any((x != 0) & (abs(alpha * x) < tiny(T))) for x in (A, B)])
  out_of_range: >-
    (product >= highest(T) / 2) | (isinf(r) & vanishes) if abs(alpha) < 1
    else abs(alpha) > 1 and abs(alpha) * operand >= highest(T)
draw:
  M: extent()
  K: extent()
  N: extent()
  factors: "[1, 1, 2, 0, 3] + [-1] * (T not in UNSIGNED) + [0.5, -0.35] * (T in FLOATS)"
inputs:
  A: {shape: "[K, M] if transA else [M, K]"}
  B: {shape: "[N, K] if transB else [K, N]"}
  C: {optional: true, shape: "maybe(broadcastable([M, N]))"}
attrs:
  alpha: {type: float, default: 1.0, draw: one_of(*factors)}
  beta: {type: float, default: 1.0, draw: one_of(*factors)}
  transA: {type: int, default: 0, draw: "one_of(0, 1)"}
  transB: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  Y:
    note: The factors may be applied before or after the product, and an operand whose factor is 0 may be skipped.
    shape: result_shape
    accuracy: sum_bound(left[-1] + 2, abs(alpha) * product + addend, exact=exact, total=rounded)
    also: "[skipping] if T in FLOATS and 0 in (alpha, beta) and any(isnan(r)) else []"
    undefined: out_of_range if T in FLOATS else max(abs(alpha), 1) * product + addend >= highest(T)
errors:
  matrices: A.ndim != 2 or B.ndim != 2
  same-inner-extent: left[-1] != right[0]
  broadcastable: C is not None and broadcast(C.shape, result_shape) != result_shape
undefined:
  factor-of-another-type: T not in FLOATS and any([f % 1 or f < lowest(T) for f in (alpha, beta)])
typical:
  linear: &linear
    {m: [32, 16], k: [768, 384], n: [96, 512], M: m, K: k, N: n, C: "one_of([n], [m, n], [n], None, [m, 1], [])",
    alpha: "1 if flag() else one_of(*factors[2:])", beta: "1 if flag() else one_of(*factors[2:])"}
  square: {<<: *linear, m: [128, 64], k: [384, 64], n: [128, 64]}
  classifier: {<<: *linear, m: 1, k: [64, 1024], n: [1000, 64]}
  narrow: {<<: *linear, m: 256, k: 128, n: [4, 1]}
examples:
  - &matrices {A: [[1], [2]], B: [[3, 4], [5, 6]], C: [1, -1], transA: 1, alpha: 2, beta: 10, Y: [[36, 22]]}
opsets:
  from 29:
    summary: Compute alpha A B + beta C, for a matrix B and each vector along A's last axis. C is broadcast.
    let:
      left: "[*A.shape[:-2], *A.shape[-2:][::-1]] if transA else A.shape"
    draw:
      rows: "[[M], [*extents(min=1, max=3), M], []][one_of(0, 1, 1, 2)]"
    inputs:
      A: {shape: "[*rows[:-1], K, *rows[-1:]] if transA else [*rows, K]"}
      C: {shape: "maybe(broadcastable([*rows, N]))"}
    attrs:
      transA: {note: It swaps the last two axes; a vector stays as it is.}
    outputs:
      Y:
        note: The factors may be applied before or after the product. A factor of 0 skips C, and may skip A and B.
    errors:
      matrices: A.ndim == 0 or B.ndim != 2
    typical:
      linear: {rows: "one_of([2, m], [m])"}
      square: {rows: [m]}
      classifier: {rows: "one_of([], [m])", C: "maybe([n])"}
      narrow: {rows: [m]}
    examples:
      - *matrices
      - {A: [1, 2], B: [[3, 4], [5, 6]], C: .nan, transA: 1, beta: 0, Y: [13, 16]}
      - {A: [[[1], [2]], [[0], [1]]], B: [[3], [5]], C: [[[10]], [[20]]], transA: 1, Y: [[[23]], [[25]]]}
