op: PagedAttention
summary: Attend from one query for each sequence to that sequence's keys and values, which lie in paged caches.
source: vLLM's paged_attention_v1, on the caches that its reshape_and_cache_flash writes
note: >-
  Token i of sequence b is row i % block_size of block block_tables[b, i // block_size]. Sequences may share blocks.
  Neighbouring query heads share a head of the caches. Rows that no sequence reaches hold anything, NaN included, and
  have no effect. The scaled query, the scores and the weights may each be rounded.
ours:
  errors: vLLM does not check this; opconform demands that the call is rejected.
  accepts-valid: vLLM's kernels take only some head sizes, block sizes and layouts; opconform demands them all.
  inexact: vLLM states no accuracy; the bound is opconform's.
  lost nan: vLLM does not say what a NaN inside a sequence gives; opconform demands NaN.
dtypes: [float32, float16, bfloat16]
data: [sparse]
let:
  page: key_cache.shape[1]
  tokens: coordinates([max(seq_lens, initial=0)], 0)
  # Each as [sequences, heads of the caches, rows, columns].
  lengths: reshape(seq_lens, [seq_lens.size, 1, 1, 1])
  seen: tokens < lengths
  queries: reshape(query, [query.shape[0], key_cache.shape[2], query.shape[1] // key_cache.shape[2], query.shape[2]])
  keys: where(seen, Transpose(key_cache[block_tables[:, tokens // page], tokens % page], perm=[0, 2, 3, 1]), 0)
  values: >-
    where(reshape(tokens, [tokens.size, 1]) < lengths,
    Transpose(value_cache[block_tables[:, tokens // page], tokens % page], perm=[0, 2, 1, 3]), 0)
  least: tiny(T) / clamp(scale, 1e-6, 1)
  raw: MatMul(scale * queries, keys)
  magnitudes: MatMul(abs(queries) + least, abs(keys) + least)
  raw_error: scale * (sum_factor(query.shape[2]) - coarse / 2) * magnitudes + (coarse / 2 + 3 * fine) * abs(raw) + t
  underflow: t * (eps if T == "float16" else 2)
  weight_error: softmax_error(where(seen, raw, -inf), raw_error, eps, (2 * lengths + 16) * fine) + underflow * seen
  overflows: >-
    any(seen & (magnitudes >= min(highest(T) / max(scale, 1e-30), highest("float32")) / 2), axis=3, keepdims=True)
    | any(isinf(queries), axis=3, keepdims=True) | any(isinf(values), axis=2, keepdims=True)
    | (sum(magnitude(values), axis=2, keepdims=True) >= highest("float32") / 2)
draw:
  B: extent(max=65, narrow=True)
  H: extent(min=1, max=33, narrow=True)
  G: extent(min=2, max=16, narrow=True) if flag() else 1
  D: extent(min=1, max=513)
  L: extent(min=1, max=max(66000 // max(B * G * H, 1), 2))
  P: one_of(2, 1, 16, 5, 32)
  W: ceil_div(L, P) + one_of(0, 1)
  cache_shape: "[B * W + one_of(1, 3), P, H, D]"
  # Plain data gives nearly all the weight to a few keys. Small queries and values of one sign make every key count.
  diffuse: flag()
  stale: one_of(None, nan, inf, highest(T))
  reached: (block_tables[:, tokens // P] * P + tokens % P)[seen[:, 0, 0]]
  live: >-
    stale is None
    or reshape(ScatterElements(full([cache_shape[0] * P], False), reached, reached >= 0), [cache_shape[0], P, 1, 1])
inputs:
  query: {values: "data([B, G * H, D]) * (1 / 64 if diffuse else 1)", layouts: [rows]}
  key_cache: {values: "where(live, data(cache_shape), stale or 0)", layouts: [rows]}
  value_cache:
    {values: "where(live, abs(data(cache_shape)) if diffuse else data(cache_shape), stale or 0)", layouts: [rows]}
  block_tables: {dtype: int32, values: "integers([B, W], 0, cache_shape[0] - 1)", layouts: []}
  seq_lens: {dtype: int32, values: "integers([B], one_of(1, 1, 0), L)", layouts: []}
attrs:
  scale: {type: float, required: true, draw: "one_of(D**-0.5, 0.3, 1)"}
outputs:
  output:
    shape: query.shape
    accuracy: reshape(MatMul(weight_error, magnitude(values)) + underflow * lengths, r.shape) + eps * abs(r) + t
    undefined: reshape(overflows | (lengths == 0), r.shape)
    why_undefined: A sequence of length 0 is padding, and nothing reads its result.
errors:
  ranks: query.ndim != 3 or key_cache.ndim != 4 or block_tables.ndim != 2 or seq_lens.ndim != 1
  a-value-for-each-key: value_cache.shape != key_cache.shape
  same-head-size: query.shape[2] != key_cache.shape[3]
  heads-divisible: key_cache.shape[2] > 0 and query.shape[1] % key_cache.shape[2] != 0
  a-row-for-each-sequence: not same([x.shape[0] for x in (query, block_tables, seq_lens)])
undefined:
  empty-blocks: 0 in (*key_cache.shape[1:], query.shape[1])
  scale-out-of-range: not 0 < scale <= 1
  block-out-of-range: any((block_tables < 0) | (block_tables >= key_cache.shape[0]))
  length-out-of-range: any(seq_lens < 0) or max(seq_lens, initial=0) > block_tables.shape[1] * page
typical:
  batch: {s: 70, d: 128, B: 3, H: 2, G: "one_of(4, 1)", L: s, D: d, P: "one_of(16, 32)"}
  long: {s: 530, d: 64, B: "one_of(1, 2)", H: 1, G: "one_of(8, 1)", L: s, D: d, P: 16}
examples:
  # The scores are 0 and log 3, so the weights are a quarter and three quarters. The third token is past the length.
  - {query: [[[2], [0]]], key_cache: [[[[1.0986]]], [[[.nan]]], [[[0]]]], value_cache: [[[[8]]], [[[.nan]]], [[[4]]]],
    block_tables: [[2, 0, 1]], seq_lens: [2], scale: 0.5, output: [[[7], [6]]]}
