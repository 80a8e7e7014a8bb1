op: RotaryEmbeddingInPlace
summary: Turn pairs of elements in each head of the queries and the keys by the angles of the token's position.
source: vLLM's rotary_embedding
note: >-
  A row of cos_sin_cache holds the cosines and then the sines. Its width is that of the part of a head that turns; the
  rest stays as it is. With is_neox a pair lies across the two halves of that part, and otherwise it is two neighbours.
  The heads have an axis of their own, or lie side by side. Each of the two products may be rounded.
ours:
  errors: vLLM does not check this; opconform demands that the call is rejected.
  a-position-for-each-token: false
  whole-heads: false
  accepts-valid: vLLM's kernel takes fewer layouts, and no empty tensors; opconform demands them.
  inexact: vLLM states no accuracy; the bound is opconform's.
dtypes: [float32, float16, bfloat16]
let:
  rotated: cos_sin_cache.shape[1]
  widths: "[prod(x.shape[positions.ndim:]) for x in (query, key)]"
  is_cosine: coordinates([rotated], 0) < rotated // 2
  parts: >-
    [RotaryEmbeddingInPlace(positions, magnitude(query), magnitude(key), magnitude(cos_sin_cache) * half,
    head_size=head_size, is_neox=is_neox) for half in (is_cosine, ~is_cosine)]
  products: "[abs(parts[0][i]) + abs(parts[1][i]) for i in (0, 1)]"
  turns: "[coordinates(x.shape[-1:], 0) % head_size < rotated for x in (query, key)]"
draw:
  tokens: "[extent(max=9, narrow=True), extent(max=1025)] if flag() else [extent(max=4099)]"
  H: extent(min=1, max=65, narrow=True)
  G: one_of(1, 2, 3)
  pairs: extent(min=1, max=513)
  packed: flag()
  table: extent(min=1)
inputs:
  positions: {dtype: int64, shape: tokens, within: "[0, cos_sin_cache.shape[0] - 1]", layouts: []}
  query: {shape: "[*tokens, G * H * head_size] if packed else [*tokens, G * H, head_size]", layouts: [rows]}
  key: {shape: "[*tokens, H * head_size] if packed else [*tokens, H, head_size]", layouts: [rows]}
  cos_sin_cache:
    {dtype: [float32, float16, bfloat16], draw_dtype: 'one_of(T, "float32")', shape: "[table, 2 * pairs]", layouts: []}
attrs:
  head_size: {type: int, required: true, draw: "2 * pairs + one_of(0, 2, 2 * pairs)"}
  is_neox: {type: int, default: 1, draw: "one_of(1, 0)"}
outputs:
  new_query:
    writes: query
    accuracy: where(turns[0], (eps / 2 + 2 * fine) * products[0] + eps * abs(r) / 2 + 2 * t, 0)
    undefined: turns[0] & (products[0] >= highest(T))
    signed_zero: true
  new_key:
    writes: key
    accuracy: where(turns[1], (eps / 2 + 2 * fine) * products[1] + eps * abs(r) / 2 + 2 * t, 0)
    undefined: turns[1] & (products[1] >= highest(T))
    signed_zero: true
errors:
  ranks: >-
    positions.ndim not in (1, 2) or cos_sin_cache.ndim != 2
    or any([x.ndim - positions.ndim not in (1, 2) for x in (query, key)])
  a-position-for-each-token: any([x.shape[:positions.ndim] != positions.shape for x in (query, key)])
  whole-heads: head_size < 1 or any([width % head_size for width in widths])
  head-axis: any([x.ndim == positions.ndim + 2 and x.shape[-1] != head_size for x in (query, key)])
  rotated-part-fits: rotated % 2 != 0 or rotated > head_size
undefined:
  other-mode: is_neox not in (0, 1)
  cache-of-another-type: cos_sin_cache.dtype not in (T, "float32")
  heads-not-grouped: 0 in widths or widths[0] % widths[1] != 0
  forms-differ: query.ndim != key.ndim
typical:
  tokens: {s: [24, 2], h: [2, 8], p: [32, 64], tokens: [s], H: h, G: "one_of(4, 1)", pairs: p, table: s + 99}
examples:
  - {positions: [1], query: [[1, 2, 3, 4]], key: [[5, 5, 0, 0]], cos_sin_cache: [[1, 1, 0, 0], [0, 0.6, 1, 0.8]],
    head_size: 4, new_query: [[-3, -2, 1, 4]], new_key: [[0, 3, 5, 4]]}
  - {positions: [0], query: [[[1, 2, 3, 4]]], key: [[[5, 6, 7, 8]]], cos_sin_cache: [[0, 1]], head_size: 4, is_neox: 0,
    new_query: [[[-2, 1, 3, 4]]], new_key: [[[-6, 5, 7, 8]]]}
