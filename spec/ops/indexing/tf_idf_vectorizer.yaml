op: TfIdfVectorizer
summary: Count how often each sequence holds each n-gram of a pool, and weigh the counts.
note: >-
  Strings are not covered, so there is no pool_strings. The tokens of an n-gram are evenly spaced, with up to
  max_skip_count others between neighbours; a 1-gram counts once. weights is in the order of the pool, not of the
  output. A weight may be multiplied by its count or added up.
source: ONNX
dtypes: [int32, int64]
let:
  parts: enumerate(zip(ngram_counts, [*ngram_counts[1:], len(pool_int64s)]), 1)
  weighted: mode != "TF" and weights is not None
  occurrences: >-
    TfIdfVectorizer(X, max_gram_length=max_gram_length, max_skip_count=max_skip_count, min_gram_length=min_gram_length,
    mode="TF", ngram_counts=ngram_counts, ngram_indexes=ngram_indexes, pool_int64s=pool_int64s)
draw:
  words: one_of(2, 3, 5, 40)
  orders: one_of(2, 1, 3, 4)
  # Word i is the token first + i * gap. Words past the last, and those that do not fit T, match nothing.
  first: one_of(0, 1, -2, 2**24 + 1, highest(T) - words)
  gap: 1 if first > 2**30 else one_of(1, 1, -7, 2**32)
  amounts: "[min(words**n, one_of(3, 1, 30, 3 * (n == orders))) for n in range(1, orders + 1)]"
  codes: "[unique_integers([m], words**n) for n, m in enumerate(amounts, 1)]"
  grams: "[stack([code // words**i % words for i in range(n)], 1) * gap + first for n, code in enumerate(codes, 1)]"
  total: sum(amounts)
inputs:
  X: {values: "first + gap * integers([*extents(one_of(0, 1)), extent(max=4097)], 0, words - flag())"}
attrs:
  max_gram_length: {type: int, required: true, draw: "one_of(orders, integer(1, orders))"}
  max_skip_count: {type: int, required: true, draw: "one_of(0, 1, 2, 5)"}
  min_gram_length: {type: int, required: true, draw: "integer(1, max_gram_length)"}
  mode: {type: string, required: true, draw: 'one_of("TF", "IDF", "TFIDF")'}
  ngram_counts: {type: ints, required: true, draw: "[sum(gram.size for gram in grams[:n]) for n in range(orders)]"}
  ngram_indexes:
    type: ints
    required: true
    draw: unique_integers([total], total + one_of(0, 3)).values if flag() else range(total)
  pool_int64s: {type: ints, draw: "[token for gram in grams for token in gram.values]"}
  weights: {type: floats, draw: "maybe((integers([total], one_of(1, -20), 99) / one_of(8, 7)).values)"}
outputs:
  Y:
    dtype: float32
    shape: "[*X.shape[:-1], max(ngram_indexes) + 1]"
    accuracy: maximum(occurrences - 1, 0) * eps * abs(r) if weighted and mode == "TFIDF" else 0
errors:
  known-mode: mode not in ("TF", "IDF", "TFIDF")
  one-or-two-dimensions: X.ndim not in (1, 2)
  has-a-pool: pool_int64s is None
  positive-length: min_gram_length < 1
  skip-not-negative: max_skip_count < 0
  whole-grams: pool_int64s and any(not 0 <= start <= end or (end - start) % n for n, (start, end) in parts)
  index-for-each-gram: >-
    pool_int64s and ngram_counts[:1] == [0]
    and len(ngram_indexes) != sum((end - start) // n for n, (start, end) in parts)
  index-not-negative: min(ngram_indexes, default=0) < 0
  weight-for-each-gram: weighted and weights and len(weights) != len(ngram_indexes)
undefined:
  empty-attribute: "[] in (pool_int64s, ngram_counts, weights)"
  unused-start: ngram_counts[0] != 0
  ignored-bad-weights: weights and len(weights) != len(ngram_indexes)
  lengths-beyond-the-pool: not min_gram_length <= max_gram_length <= len(ngram_counts)
  shared-index: not distinct(ngram_indexes)
  repeated-gram: >-
    not all(distinct(zip(*[pool_int64s[start + i:end:n] for i in range(n)])) for n, (start, end) in parts)
  too-costly: max_skip_count > 64 or X.size * (max_skip_count + 1) > 2**16
typical:
  documents:
    {b: 4, n: 128, words: 200, orders: 2, first: 0, gap: 1, amounts: [150, 400], X: "integers([b, n], 0, words)"}
examples:
  - &call
    {X: [4, 4, 7, 4, 7], pool_int64s: [4, 9, 4, 7], ngram_counts: [0, 2], ngram_indexes: [0, 1, 2], min_gram_length: 1,
    max_gram_length: 2, max_skip_count: 0, mode: TF, Y: [3, 0, 2]}
  - {<<: *call, min_gram_length: 2, max_skip_count: 2, Y: [0, 0, 4]}
  - {<<: *call, mode: IDF, weights: [0.5, 2, 3], Y: [0.5, 0, 3]}
  - {<<: *call, mode: TFIDF, weights: [0.5, 2, 3], ngram_indexes: [2, 1, 0], Y: [6, 0, 1.5]}
