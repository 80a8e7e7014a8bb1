op: RotaryEmbedding
summary: Turn pairs of elements in each head by the angles whose cosines and sines are given for the token's position.
source: ONNX
note: A pair is two neighbours if interleaved, and otherwise lies across the two halves of the part that is rotated.
since: 23
dtypes: [float32, float16, bfloat16]
let:
  size: X.shape[3] if X.ndim == 4 else X.shape[2] // num_heads
  rotated: rotary_embedding_dim or size
  tokens: "[X.shape[0], X.shape[-2]]"
  positions: "[cos_cache.shape[:2], sin_cache.shape[:2]] if position_ids is None else [position_ids.shape]"
  products: >-
    sum([abs(RotaryEmbedding(magnitude(X), c * magnitude(cos_cache), s * magnitude(sin_cache), position_ids,
    interleaved=interleaved, num_heads=num_heads, rotary_embedding_dim=rotary_embedding_dim))
    for c, s in ((1, 0), (0, 1))])
  turns: coordinates(X.shape[-1:], 0) % max(size, 1) < rotated
draw:
  packed: flag()
  B: extent(max=33, narrow=True)
  H: extent(min=1, max=129, narrow=True)
  S: extent(max=4099)
  pairs: extent(min=1, max=513)
  spare: one_of(0, 2, 2 * pairs)
  table: extent(min=1) if flag() else None
inputs:
  X: {shape: "[B, S, H * (2 * pairs + spare)] if packed else [B, H, S, 2 * pairs + spare]"}
  cos_cache: {shape: "[table, pairs] if table else [B, S, pairs]"}
  sin_cache: {shape: cos_cache.shape}
  position_ids: {optional: true, dtype: int64, values: "table and integers([B, S], 0, table - 1)"}
attrs:
  interleaved: {type: int, default: 0, draw: "one_of(0, 1)"}
  num_heads: {type: int, draw: H if packed or flag() else None}
  rotary_embedding_dim: {type: int, default: 0, draw: 2 * pairs if spare or flag() else 0}
outputs:
  Y:
    note: Each of the two products may be rounded.
    shape: X.shape
    accuracy: where(turns, eps * (products + abs(r)) / 2 + 2 * fine * products + 2 * t, 0)
    undefined: turns & (products >= highest(T))
errors:
  rank: X.ndim not in (3, 4)
  heads-divisible: X.ndim == 3 and (not num_heads or num_heads < 0 or X.shape[2] % num_heads != 0)
  even-head-size: size % 2 != 0
  rotated-part-fits: rotated > 0 and (rotated % 2 != 0 or rotated > size)
  cache-rank: any([cache.ndim != (3 if position_ids is None else 2) for cache in (cos_cache, sin_cache)])
  a-column-for-each-pair: rotated >= 0 and any([cache.shape[-1] != rotated // 2 for cache in (cos_cache, sin_cache)])
  a-position-for-each-token: any([broadcast(shape, tokens) != tokens for shape in positions])
undefined:
  negative-part: rotated < 0
  other-mode: interleaved not in (0, 1)
  other-head-count: X.ndim == 4 and num_heads not in (None, X.shape[1])
  broadcast-positions: any([list(shape) != tokens for shape in positions])
  tables-differ: cos_cache.shape != sin_cache.shape
  position-out-of-range: position_ids is not None and any((position_ids < 0) | (position_ids >= cos_cache.shape[0]))
typical:
  tokens:
    {s: [40, 1], h: [2, 32], p: [32, 64], B: "one_of(1, 2)", H: h, S: s, pairs: p, spare: "one_of(0, 0, 2 * p)",
    table: "one_of(s + 99, None)"}
examples:
  - {X: [[[[1, 2, 3, 4]]]], cos_cache: [[1, 1], [0, 0.6]], sin_cache: [[0, 0], [1, 0.8]], position_ids: [[1]],
    Y: [[[[-3, -2, 1, 4]]]]}
  - {X: [[[1, 2, 3, 4]]], cos_cache: [[[0]]], sin_cache: [[[1]]], num_heads: 1, interleaved: 1, rotary_embedding_dim: 2,
    Y: [[[-2, 1, 3, 4]]]}
