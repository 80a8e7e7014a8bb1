op: GroupedMatMul
summary: Multiply each row by the matrix of each group that its indices name, and add that group's bias.
source: ONNX
since: 29
dtypes: float
data: [sparse, odd, odd-second, cancelling]
let:
  matrix: weights.shape[:0:-1] if transB else weights.shape[1:]
  shift: 0 if bias is None else magnitude(bias)[group_indices]
  magnitudes: GroupedMatMul(magnitude(input), magnitude(weights), group_indices, transB=transB)
  exact: integral(input, weights, bias) and (bits(T) > 16 or bias is None or abs(r) + shift <= 1 / eps)
draw:
  M: extent(max=4099)
  K: extent()
  N: extent(max=4099)
  G: extent(min=1, max=257, narrow=True)
  S: extent(max=65, narrow=True)
inputs:
  input: {shape: "[M, K]"}
  weights: {shape: "[G, N, K] if transB else [G, K, N]"}
  group_indices: {dtype: [int32, int64], values: "integers([M, S], 0, G - 1)"}
  bias: {optional: true, shape: "maybe([G, N])"}
attrs:
  transB: {type: int, default: 0, draw: "one_of(0, 1)", note: Any value but zero transposes each matrix.}
outputs:
  output:
    shape: "[*group_indices.shape, matrix[1]]"
    accuracy: sum_bound(matrix[0] + (bias is not None), magnitudes + shift, exact=exact, total=abs(r) + shift)
errors:
  ranks: (input.ndim, weights.ndim, group_indices.ndim) != (2, 3, 2)
  same-inner-extent: input.shape[1] != matrix[0]
  indices-for-each-row: group_indices.shape[0] != input.shape[0]
  bias-shape: bias is not None and bias.shape != (weights.shape[0], matrix[1])
undefined:
  index-out-of-range: any((group_indices < 0) | (group_indices >= weights.shape[0]))
typical:
  experts: {m: [136, 1], k: [128, 256], n: 64, g: [4, 8], M: m, K: k, N: n, G: g, S: "one_of(2, 1)"}
examples:
  - {input: [[1, 2]], weights: [[[1], [10]], [[3], [4]]], group_indices: [[1, 0, 1]], bias: [[100], [200]],
    output: [[[211], [121], [211]]]}
