# A matrix product whose operands have parameters for the whole, or for each row of A and each column of B.
# A spec that extends it defines `of_rows` and `of_columns`, the lists of those that are given.
parameters: [A, B, Y]
source: ONNX
dtypes: [uint8, int8]
let:
  batch: broadcast(A.shape[:-2], B.shape[:-2])
  terms: A.shape[-1]
  rows: "[*A.shape[:-1], 1]"
  columns: "[*B.shape[:-2], 1, B.shape[-1]] if B.ndim > 1 else []"
  row_shapes: "[[*p.shape, 1] if p.ndim == 1 else list(p.shape) for p in of_rows if p.size != 1]"
  column_shapes: "[list(p.shape) for p in of_columns if p.size != 1]"
draw:
  K: extent()
  form: integer(0, 5)
  leading: extents(min=1, max=2)
  left: "[K] if form == 1 else [*(leading if form in (2, 4) else [1] * (form == 3)), extent(), K]"
  right: "[K] if form == 5 else [*(leading if form in (3, 4) else []), K, extent()]"
  by_row: one_of([], [], [1], left[:-1] if len(left) == 2 else [], [*left[:-1], 1])
  by_column: one_of([], [1], right[1:] if len(right) == 2 else [], replace(right, -2, 1) if len(right) > 1 else [])
outputs:
  Y: {shape: "[*batch, *A.shape[-2:-1], *(B.shape[-1:] if B.ndim > 1 else [])]"}
errors:
  has-a-dimension: A.ndim == 0 or B.ndim == 0
  same-inner-extent: terms != B.shape[max(-2, -B.ndim)]
  broadcastable: batch is None
  one-for-each-row: any([broadcast(shape, rows) != rows and len(shape) <= A.ndim for shape in row_shapes])
  one-for-each-column: any([broadcast(shape, columns) != columns and len(shape) <= B.ndim for shape in column_shapes])
undefined:
  other-row-parameters: >-
    any([list(p.shape) not in ([], [1], rows, rows[:1] if A.ndim == 2 else []) for p in of_rows])
  other-column-parameters: >-
    any([list(p.shape) not in ([], [1], columns, columns[1:] if B.ndim == 2 else []) for p in of_columns])
typical:
  projection: &layer
    {m: [32, 64], k: [768, 128], n: [64, 128], left: "one_of([m, k], [2, m, k])", right: [k, n], by_row: "[]",
    by_column: "one_of([], [n])"}
  decode: {<<: *layer, m: 1, k: 2048, n: 64}
  scores: {q: 32, d: 64, s: 77, left: [1, 4, q, d], right: [1, 4, d, s], by_row: "[]", by_column: "[]"}
