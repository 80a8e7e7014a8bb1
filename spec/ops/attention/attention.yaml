op: Attention
summary: For each query, average the values, weighted by the softmax of its scaled products with the keys that it sees.
source: ONNX
note: >-
  Query i stands at key i, plus the length of the cache, or plus nonpad_kv_seqlen less the number of queries. Causality
  and the windows count from there. A query that sees no key gives zeros. A hidden key may be skipped, so what is not
  finite in it gives NaN or has no effect. The scaled operands, the scores and the weights may each be rounded.
since: 23
dtypes: float
data: [sparse]
let:
  # Each as [batch, heads, tokens, depth].
  query_shape: Q.shape if Q.ndim == 4 else (Q.shape[0], q_num_heads, Q.shape[1], Q.shape[2] // q_num_heads)
  key_shape: K.shape if K.ndim == 4 else (K.shape[0], kv_num_heads, K.shape[1], K.shape[2] // kv_num_heads)
  value_shape: V.shape if V.ndim == 4 else (V.shape[0], kv_num_heads, V.shape[1], V.shape[2] // kv_num_heads)
  cached: 0 if past_key is None else past_key.shape[2]
  length: cached + K.shape[-2]
  heads: q_num_heads or Q.shape[1]
  depth: K.shape[-1] // (kv_num_heads or 1)
  width: min(attn_mask.shape[-1], length) if opset >= 24 and attn_mask.ndim else length
  masked: "[*query_shape[:3], width]"
  order: "[0, 1, 2, 3] if Q.ndim == 4 else [0, 2, 1, 3]"
  shared: "[head * present_key.shape[1] // heads for head in range(heads)]"
  queries: Transpose(reshape(Q, [*Q.shape[:2], q_num_heads or Q.shape[2], depth]), perm=order)
  keys: Transpose(present_key[:, shared], perm=[0, 1, 3, 2])
  values: present_value[:, shared]
  # What the masks add is the scores of heads with no elements.
  old: None if past_key is None else past_key[..., :0]
  new: present_key[:, :, cached:, :0]
  bias: >-
    Attention(queries[..., :0], new, new, attn_mask, old, old, nonpad_kv_seqlen, is_causal=is_causal, scale=1.0,
    left_window_size=left_window_size, right_window_size=right_window_size, qk_matmul_output_mode=2)[3]
  seen: bias != -inf
  factor: depth**-0.5 if scale is None else scale
  least: tiny(T) / clamp(factor, 1e-6, 1)
  raw: MatMul(factor * queries, keys)
  magnitudes: MatMul(abs(queries) + least, abs(keys) + least)
  scores: where(seen, (softcap * Tanh(raw / softcap) if softcap else raw) + bias, -inf)
  # ONNX's own expansion takes the root of the scale in float32.
  root_error: 0 if scale in (1, 1 / 4, 1 / 16) else max(eps, epsilon("float32"))
  raw_error: factor * sum_factor(depth) * magnitudes + (eps / 2 + 1.5 * root_error) * abs(raw) + t
  capped_error: >-
    raw_error * minimum(4 * exp(2 * (raw_error - abs(raw)) / softcap), 1)
    + 3 * coarse * minimum(abs(raw), softcap) + 10 * fine * softcap if softcap else raw_error
  types: "[T, V.dtype, type_name(softmax_precision) if softmax_precision else T]"
  rounding: max([epsilon(name) for name in types])
  underflow: max([tiny(name) * (epsilon(name) if name == "float16" else 2) for name in types])
  ceiling: min([highest(name) for name in types]) / 2
  accumulator: '"float64" if rounding < 1e-9 else "float32"'
  recast: 2 * epsilon(accumulator) + rounding / 2 * (any(magnitude(bias)) + (types[2] != T))
  peak: max(scores, axis=3, keepdims=True, initial=-inf)
  weight_error: >-
    softmax_error(scores, capped_error + recast * abs(scores), rounding, (length + 16) * epsilon(accumulator))
    + underflow * seen
  overflows: >-
    ~(magnitudes < min(highest(T) / max(factor, 1e-30), highest("float64" if T == "float64" else "float32")) / 2)
    | (factor > 1 and any([any(factor * magnitude(x) >= highest(T)) for x in (Q, present_key)]))
  sees_any: any(seen, axis=3, keepdims=True)
  lost: >-
    sees_any & ~any((bias > -ceiling) & isnan(magnitudes), axis=3, keepdims=True)
    & (any(seen & overflows, axis=3, keepdims=True) | ~(abs(peak) < ceiling))
  huge_mask: attn_mask is not None and not all(attn_mask < ceiling)
  tainted: (sees_any & any(overflows, axis=3, keepdims=True)) | huge_mask
  stray: tainted | ~all(abs(values) < ceiling, axis=2, keepdims=True)
  huge_values: sum(magnitude(values), axis=2, keepdims=True) >= highest(accumulator) / 2
  narrowed_values: any(magnitude(values) > 2 * ceiling, axis=2, keepdims=True)
draw:
  packed: flag()
  B: extent(max=33, narrow=True)
  H: extent(min=1, max=33, narrow=True)
  G: extent(min=2, max=8, narrow=True) if flag() else 1
  L: extent(max=max(2048 // (max(B, 1) * G * H), 2))
  room: max(66000 // max(B * G * H * L, 1), 2)
  N: extent(max=room)
  D: extent(min=1, max=513)
  E: extent(max=513) if flag() else D
  cache: one_of("none", "past", "outside") if opset >= 24 else one_of("none", "past")
  P: extent(max=min(room, 1025)) if cache == "past" else 0
  # Plain data gives nearly all the weight to a few keys. Small queries and values of one sign make every key count.
  diffuse: flag()
  V_shape: "[B, N, H * E] if packed else [B, H, N, E]"
  shows: flag()
  hiding: one_of(None, "some", "front")
  W: >-
    max(2 * (P + N) // 3, min(P + N, 2), 0 if nonpad_kv_seqlen is None else max(nonpad_kv_seqlen, initial=0))
    if opset >= 24 and hiding and flag() else P + N
  mask_shape: "hiding and [*broadcastable([B, G * H, L]), W]"
  kept: hiding and (data(mask_shape, "bool") if hiding == "some" else coordinates(mask_shape, -1) >= 7 * W // 8)
inputs:
  Q: {values: "data([B, L, G * H * D] if packed else [B, G * H, L, D]) * (1 / 64 if diffuse else 1)"}
  K: {shape: "[B, N, H * D] if packed else [B, H, N, D]"}
  V: {dtype: float, values: "abs(data(V_shape)) if diffuse else data(V_shape)"}
  attn_mask:
    optional: true
    dtype: any
    draw_dtype: one_of("bool", T)
    values: hiding and (kept if own_dtype() == "bool" else where(kept, data(mask_shape), one_of(-inf, lowest(T))))
  past_key: {optional: true, shape: '[B, H, P, D] if cache == "past" else None'}
  past_value: {optional: true, dtype: V.dtype, shape: '[B, H, P, E] if cache == "past" else None'}
attrs:
  is_causal: {type: int, default: 0, draw: "one_of(0, 1)"}
  kv_num_heads: {type: int, draw: H if packed else None}
  q_num_heads: {type: int, draw: G * H if packed else None}
  qk_matmul_output_mode: {type: int, default: 0, draw: "one_of(0, 1, 2, 3) if shows else 0"}
  scale: {type: float, draw: "one_of(None, 0.3, 1)"}
  softcap: {type: float, default: 0.0, draw: "one_of(0, 0, 5)"}
  softmax_precision: {type: int, draw: "one_of(1, 10, 11, 16) if not diffuse and flag() else None"}
choose_outputs: '["Y"] + ["present_key", "present_value"] * (cache == "past") + ["qk_matmul_output"] * shows'
outputs:
  Y:
    shape: "[*Q.shape[:-1], value_shape[3] * (q_num_heads or 1)]"
    accuracy: >-
      reshape(Transpose(MatMul(weight_error, magnitude(values)), perm=order), r.shape)
      + rounding * abs(r) + underflow * length + t
    also: "[where(reshape(Transpose(stray, perm=order), r.shape), nan, r)] if any(stray) else []"
    undefined: reshape(Transpose(lost | huge_values | narrowed_values, perm=order), r.shape)
    why_undefined: &lowest Where a mask adds the lowest number to all that a query sees, each score may overflow.
  present_key: {optional: true, shape: "replace(key_shape, 2, length)"}
  present_value: {optional: true, dtype: V.dtype, shape: "replace(value_shape, 2, length)"}
  qk_matmul_output:
    note: By qk_matmul_output_mode, the scaled products; those after the cap; after the masks too; or the weights.
    optional: true
    shape: "[*query_shape[:3], length]"
    accuracy: >-
      weight_error if qk_matmul_output_mode == 3
      else (capped_error if qk_matmul_output_mode else raw_error) + (qk_matmul_output_mode == 2) * eps * abs(r) / 2
    also: >-
      [where(tainted if qk_matmul_output_mode == 3 else ~seen & (overflows | huge_mask), nan, r)]
      if qk_matmul_output_mode > 1 and any(tainted | overflows) else []
    undefined: >-
      lost if qk_matmul_output_mode == 3 else overflows & ~isnan(magnitudes) & (qk_matmul_output_mode < 2 or seen)
    why_undefined: *lowest
errors:
  ranks: Q.ndim not in (3, 4) or K.ndim != Q.ndim or V.ndim != Q.ndim
  head-counts: >-
    Q.ndim == 3 and any([not n or n < 0 or x.shape[2] % n for x, n in ((Q, q_num_heads), (K, kv_num_heads),
    (V, kv_num_heads))])
  same-batch: Q.shape[0] != K.shape[0]
  a-value-for-each-key: key_shape[:3] != value_shape[:3]
  same-head-size: query_shape[3] != key_shape[3]
  heads-divisible: query_shape[1] % key_shape[1] != 0 if key_shape[1] else query_shape[1] > 0
  both-caches: (past_key is None) != (past_value is None)
  cache-shapes: >-
    past_key is not None and (past_key.ndim != 4 or list(past_key.shape) != replace(key_shape, 2, cached)
    or list(past_value.shape) != replace(value_shape, 2, cached))
  mask-broadcasts: attn_mask is not None and broadcast(attn_mask.shape, masked) != masked
undefined:
  no-heads: 0 in (query_shape[1], query_shape[3])
  head-counts-of-rank-4: Q.ndim == 4 and (q_num_heads, kv_num_heads) != (None, None)
  mask-of-another-type: attn_mask is not None and attn_mask.dtype not in ("bool", T)
  other-mode: is_causal not in (0, 1) or qk_matmul_output_mode not in (0, 1, 2, 3)
  other-precision: softmax_precision not in (None, 1, 10, 11, 16)
  factor-out-of-range: not 0 <= min(scale or 0, softcap) <= max(scale or 0, softcap) < highest(T)
  too-costly: prod([max(n, 1) for n in (*query_shape[:3], length)]) > 2**24
opsets:
  from 24:
    inputs:
      nonpad_kv_seqlen:
        optional: true
        host: true
        dtype: int64
        values: integers([B], 0, one_of(N, 2 * N // 3)) if cache == "outside" else None
    errors:
      a-length-for-each-sample: nonpad_kv_seqlen is not None and nonpad_kv_seqlen.shape != Q.shape[:1]
    undefined:
      mask-short-or-broadcast: attn_mask is not None and width == 1 < length
      two-caches: >-
        nonpad_kv_seqlen is not None
        and (past_key is not None or outputs is None or "present_key" in outputs or "present_value" in outputs)
      length-out-of-range: >-
        nonpad_kv_seqlen is not None
        and any((nonpad_kv_seqlen < 0) | (nonpad_kv_seqlen > (length if attn_mask is None else width)))
  from 25:
    attrs:
      left_window_size: {type: int, default: -1, draw: "one_of(-1, (P + N) // 3, 0)"}
      right_window_size: {type: int, default: -1, draw: "one_of(-1, 2, 0)"}
    undefined:
      other-window: min(left_window_size, right_window_size) < -1
typical:
  prefill: {s: 72, d: 64, B: 1, H: "one_of(2, 1)", G: 2 // H, L: s, N: s, D: d, E: d, P: '16 * (cache == "past")'}
  decode:
    {s: 520, d: 64, B: 1, H: 1, G: "one_of(4, 1)", L: 1 if G > 1 else 33, N: 'L if cache == "past" else s', D: d, E: d,
    P: 's * (cache == "past")'}
  # A 16-bit accumulator stalls only after some hundreds of blocks of keys.
  context:
    {B: 1, H: 1, G: 1, L: 1, N: 33000 if bits(T) == 16 else 2100, D: 8, E: 8, cache: '"none"', diffuse: true,
    packed: false, shows: false, hiding: None, is_causal: 0, softcap: 0, scale: None, left_window_size: -1,
    right_window_size: -1}
examples:
  # The scores are 0 and log 3, so the weights are a quarter and three quarters.
  - {Q: [[[[2]]]], K: [[[[0], [1.0986]]]], V: [[[[4, 0], [8, 4]]]], scale: 0.5, qk_matmul_output_mode: 3,
    Y: [[[[7, 3]]]], qk_matmul_output: [[[[0.25, 0.75]]]]}
  - {Q: [[[0, 0], [0, 0]]], K: [[[1], [1]]], V: [[[3], [8]]], past_key: [[[[1]]]], past_value: [[[[1]]]], is_causal: 1,
    q_num_heads: 2, kv_num_heads: 1, Y: [[[2, 2], [4, 4]]], present_value: [[[[1], [3], [8]]]]}
  - {Q: [[[[0], [0], [0]]]], K: [[[[1], [1], [1]]]], V: [[[[2], [4], [9]]]], nonpad_kv_seqlen: [2], is_causal: 1,
    outputs: [Y], Y: [[[[0], [2], [3]]]]}
  - {Q: [[[[0], [0], [0]]]], K: [[[[1], [1], [1]]]], V: [[[[2], [4], [9]]]], left_window_size: 0, right_window_size: 1,
    Y: [[[[3], [6.5], [9]]]]}
