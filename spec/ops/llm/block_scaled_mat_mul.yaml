op: BlockScaledMatMul
summary: Multiply 8-bit activations by the transpose of 8-bit weights, with a scale for each block of either.
source: vLLM's w8a8_triton_block_scaled_mm and w8a8_block_int8_matmul
note: >-
  With block_size [n, k], As has a scale for every k elements in a row of A, and Bs one for every n rows and k columns
  of B. The last blocks may be short. A backend without float8_e4m3fn is tested on int8 alone.
ours:
  output-type: vLLM does not check this; opconform demands that the call is rejected.
  accepts-valid: vLLM's kernels are tuned for blocks of 128, and take no empty tensors; opconform demands them all.
  inexact: >-
    vLLM states no accuracy; opconform demands a float32 accumulator. Tensor cores that add float8 products in fewer
    bits need a `relax` table.
dtypes: [float8_e4m3fn, int8]
data: [sparse, cancelling]
let:
  terms: A.shape[-1]
  columns: coordinates([terms], 0) // block_size[1]
  left: cast(A, "float64") * As[..., columns]
  right: Transpose(cast(B, "float64") * Bs[coordinates(B.shape[:1], 0) // block_size[0]][:, columns])
draw:
  rows: "[extent(max=9, narrow=True), extent()] if flag() else [extent()]"
  N: extent()
  K: extent()
  # Whole scales keep sums exact; the others are of the size that quantising gives.
  whole: flag()
  most: 4 if whole else 1000003
  unit: 1 if whole else 2**-25
inputs:
  A: {shape: "[*rows, K]", layouts: []}
  B: {shape: "[N, K]", layouts: []}
  As:
    dtype: float32
    values: integers([*rows, ceil_div(K, block_size[1])], 1, most) * unit
    within: &scales "[2**-40, 2**20]"
  Bs:
    dtype: float32
    values: integers([ceil_div(N, block_size[0]), ceil_div(K, block_size[1])], 1, most) * unit
    within: *scales
attrs:
  block_size: {type: ints, required: true, draw: "one_of([2, 4], [128, 128], [1, 32], [64, 128], [16, 16])"}
  output_dtype:
    {type: int, default: 10, draw: 'type_code(pick_dtype(["float32", "float16", "bfloat16"]))', note: ONNX's type code.}
outputs:
  C:
    dtype: type_name(output_dtype)
    value: MatMul(left, right)
    shape: "[*A.shape[:-1], B.shape[0]]"
    accuracy: >-
      sum_bound(terms + 2, MatMul(magnitude(left), magnitude(right)), exact=integral(A, B, As, Bs), total=abs(r))
errors:
  ranks: A.ndim == 0 or B.ndim != 2
  two-block-extents: len(block_size) != 2 or min(block_size) < 1
  same-inner-extent: terms != B.shape[1]
  a-scale-for-each-group: list(As.shape) != replace(A.shape, -1, ceil_div(terms, block_size[1]))
  a-scale-for-each-block: list(Bs.shape) != [ceil_div(n, size) for n, size in zip(B.shape, block_size)]
  output-type: type_name(output_dtype) not in FLOATS
undefined:
  no-rows: A.ndim < 2
  double-output: type_name(output_dtype) == "float64"
typical:
  projection: {m: [32, 1], n: [256, 384], k: [384, 512], rows: [m], N: n, K: k, block_size: "[128, 128]"}
examples:
  - {T: int8, A: [[1, 2, 3]], B: [[1, 1, 1], [2, 0, -1]], As: [[1, 10]], Bs: [[1, 2], [0.5, 4]], block_size: [1, 2],
    C: [[63, -119]]}
