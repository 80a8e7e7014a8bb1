op: LinearAttention
summary: Keep a matrix for each head; at each token let it decay, add key times value, and read it with the query.
source: ONNX
note: >-
  A delta rule adds beta times what the matrix does not yet give for that key. Tokens may be taken in chunks, so what
  is not finite may turn any result of its sample into NaN.
since: 27
dtypes: [float32, float16, bfloat16]
let:
  heads: v_num_heads or kv_num_heads
  depth: key.shape[2] // kv_num_heads
  matrices: "[query.shape[0], heads, depth, value.shape[2] // heads]"
  sequences: "[x for x in (query, key, value, decay, beta) if x is not None]"
  kept: T if past_state is None else past_state.dtype
  # One number for each token and head. The heads that share a key head have an axis of their own.
  each: "[*query.shape[:2], kv_num_heads, heads // kv_num_heads]"
  key_norm: sqrt(sum(reshape(magnitude(key) ** 2, [*each[:3], 1, depth]), axis=4))
  query_norm: sqrt(sum(reshape(magnitude(query) ** 2, [*each[:3], q_num_heads // kv_num_heads, 1, depth]), axis=5))
  rate: 1 if beta is None else reshape(full([*query.shape[:2], heads], where(isfinite(beta), beta, 0)), each)
  gate: 0 if decay is None else max(reshape(where(isfinite(decay), decay, 0), [*each, decay.shape[2] // heads]), axis=4)
  # The logarithm of the most by which a step can lengthen a column of the matrix.
  growth: full(each, gate + (0 if beta is None else log(maximum(abs(1 - rate * key_norm**2), 1))))
  # The most that the columns' lengths can be, after each token and at the end: a recurrence of the same kind.
  lengths: >-
    LinearAttention(full([*query.shape[:2], heads], 1.0),
    reshape(full(each, abs(rate) * key_norm), [*query.shape[:2], heads]), magnitude(value),
    None if past_state is None else sqrt(sum(magnitude(past_state) ** 2, axis=2, keepdims=True)),
    reshape(growth, [*query.shape[:2], heads]), q_num_heads=heads, kv_num_heads=heads, update_rule="gated")
  # Chunks take differences of sums of the decay.
  noise: >-
    2 * fine * (query.shape[1] + depth + 8 + (0 if decay is None else max(sum(magnitude(decay), axis=1), initial=0)))
  # No product on the way to a result is larger.
  reach: >-
    (query.shape[1] + 1) * depth * max(abs(scale), 1) * exp(max(sum(maximum(growth, 0), axis=1), initial=0))
    * prod([max(magnitude(x), initial=1) for x in (query, key, key, value, beta, past_state) if x is not None])
  floor_error: t + reach * tiny("float32")
  tainted: >-
    sum([~all(isfinite(x), axis=range(1, x.ndim)) for x in (*sequences, past_state) if x is not None]) > 0
  infinite: any([any(isinf(x)) for x in (*sequences, past_state) if x is not None])
draw:
  B: extent(max=33, narrow=True)
  L: extent(max=70)
  H: extent(min=1, max=33, narrow=True)
  D: extent(min=1, max=129)
  E: extent(min=1, max=129)
  G: extent(min=2, max=8, narrow=True) if flag() else 1
  wide_values: opset >= 29 and flag()
  S: G * H if wide_values else H
  keys: data([B, L, H, D], "float32")
inputs:
  query: {shape: "[B, L, (H if wide_values else G * H) * D]"}
  key:
    values: >-
      reshape(keys / sqrt(sum(magnitude(keys) ** 2, axis=3, keepdims=True) + 1e-3), [B, L, H * D])
      if "delta" in update_rule and (L > 4 or flag()) else data([B, L, H * D])
  value: {shape: "[B, L, S * E]"}
  past_state: {optional: true, dtype: [float32, float16, bfloat16], shape: "maybe([B, S, D, E])"}
  decay:
    optional: true
    values: >-
      -abs(cast(data([B, L, one_of(S, S * D)]), "float64")) / one_of(256, 4) if "gated" in update_rule else None
  beta:
    optional: true
    values: Sigmoid(cast(data([B, L, one_of(S, 1)]), "float64")) if "delta" in update_rule else None
attrs:
  chunk_size: {type: int, default: 64, draw: "one_of(64, 3)", note: A hint that changes no result.}
  kv_num_heads: {type: int, required: true, draw: H}
  q_num_heads: {type: int, required: true, draw: H if wide_values else G * H}
  scale: {type: float, default: 0.0, draw: "one_of(0, 0.3)", note: Zero stands for one over the root of a key's size.}
  update_rule: {type: string, default: gated_delta, draw: 'one_of("linear", "gated", "delta", "gated_delta")'}
  v_num_heads: {type: int, default: 0, draw: S if wide_values else 0}
choose_outputs: one_of(["output", "present_state"], None)
outputs:
  output:
    shape: "[*query.shape[:2], max(q_num_heads, heads) * matrices[3]]"
    accuracy: >-
      noise * (abs(scale) or depth**-0.5) * reshape(query_norm * reshape(lengths[0], [*each, matrices[3]]), r.shape)
      + coarse * abs(r) + floor_error
    also: &tainted "[where(reshape(tainted, [-1, *[1] * (r.ndim - 1)]), nan, r)] if any(tainted) else []"
    undefined: &out-of-range not reach < highest("float32") / 2 or (infinite and ~isfinite(r))
    why_undefined: &unstable With keys that are not normalised, a delta rule grows without limit.
  present_state:
    dtype: kept
    shape: matrices
    accuracy: noise * lengths[1] + coarse * abs(r) + floor_error
    also: *tainted
    undefined: *out-of-range
    why_undefined: *unstable
  states:
    optional: true
    dtype: kept
    shape: insert(matrices, 1, query.shape[1])
    accuracy: noise * lengths[2] + coarse * abs(r) + floor_error
    also: *tainted
    undefined: *out-of-range
    why_undefined: *unstable
errors:
  known-rule: update_rule not in ("linear", "gated", "delta", "gated_delta", "")
  has-decay: '"gated" in update_rule and decay is None'
  has-beta: '"delta" in update_rule and beta is None'
  head-counts: min(q_num_heads, kv_num_heads) < 1 or q_num_heads % kv_num_heads != 0
  value-heads: v_num_heads < 0 or v_num_heads % kv_num_heads != 0 or (v_num_heads > 0 and q_num_heads != kv_num_heads)
  same-tokens: any([x.ndim != 3 or x.shape[:2] != query.shape[:2] for x in sequences])
  whole-heads: key.shape[2] % kv_num_heads != 0 or value.shape[2] % heads != 0 or query.shape[2] != q_num_heads * depth
  decay-width: '"gated" in update_rule and decay.shape[2] not in (heads, heads * depth)'
  beta-width: '"delta" in update_rule and beta.shape[2] not in (heads, 1)'
  state-shape: past_state is not None and list(past_state.shape) != matrices
  no-empty-head: 0 in matrices[2:]
  no-unused-input: &unused >-
    update_rule != "" and (decay is not None and "gated" not in update_rule
    or beta is not None and "delta" not in update_rule)
ours: {value-heads: false}
undefined:
  empty-attribute: update_rule == ""
  other-chunk-size: chunk_size < 1
  too-costly: query.shape[1] > 4096 or query.shape[1] * prod(matrices) > 2**24
opsets:
  before 29:
    attrs: {v_num_heads: null}
    choose_outputs: null
    ours: null
    outputs: {states: null}
    errors: {value-heads: null, no-empty-head: null, no-unused-input: null}
    undefined: {empty-head: "0 in matrices[2:]", unused-input: *unused}
typical:
  prefill: {n: 66, B: 1, L: n, H: 1, G: "one_of(1, 2)", D: 32, E: 16}
  decode: {d: 128, e: 64, B: 1, L: 1, H: 1, G: "one_of(1, 2)", D: d, E: e}
examples:
  # The state halves to 2, then takes half of the 10 that it lacks; it halves to 3.5, and takes all of the -2.5.
  - {query: [[[1], [2]]], key: [[[1], [1]]], value: [[[12], [1]]], past_state: [[[[4]]]], beta: [[[0.5], [1]]],
    decay: [[[-0.693147], [-0.693147]]], q_num_heads: 1, kv_num_heads: 1, output: [[[7], [2]]],
    present_state: [[[[1]]]]}
  - {query: [[[1, 10]]], key: [[[1, 2]]], value: [[[3, 4]]], q_num_heads: 1, kv_num_heads: 1, v_num_heads: 2, scale: 2,
    update_rule: linear, output: [[[126, 168]]], states: [[[[[3], [6]], [[4], [8]]]]]}
