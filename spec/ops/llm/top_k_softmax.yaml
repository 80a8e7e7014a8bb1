op: TopKSoftmax
summary: Route each token to the topk experts that the softmax of its logits makes most likely, the likeliest first.
source: vLLM's fused_topk, which calls topk_softmax
note: >-
  The weights are those experts' probabilities, or with renormalize their shares of the sum of those. The softmax is
  made in float32, and experts that it may not tell apart come in any order.
ours:
  errors: vLLM does not check this; opconform demands that the call is rejected.
  inexact: vLLM states no accuracy; the bound is opconform's.
dtypes: [float32, float16, bfloat16]
data: [offset]
let:
  experts: gating_output.shape[1]
  peak: max(gating_output, axis=1, keepdims=True)
  probabilities: Softmax(gating_output)
  # Relative, of one exponential.
  noise: (8 + 2 * magnitude(gating_output - peak)) * epsilon("float32")
  most: probabilities * (1 + noise) + tiny("float32")
  least: probabilities * (1 - noise) - tiny("float32")
  # Whether each expert could stand in each place of each token.
  rivals: >-
    (reshape(along(most, 1), [experts, peak.size, 1]) >= GatherElements(least, topk_ids, axis=1))
    & (reshape(along(least, 1), [experts, peak.size, 1]) <= GatherElements(most, topk_ids, axis=1))
draw:
  M: extent()
  E: extent(min=1, max=1025)
inputs:
  gating_output: {shape: "[M, E]", layouts: []}
attrs:
  topk: {type: int, required: true, draw: "integer(1, min(E, 10))"}
  renormalize: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  topk_weights:
    dtype: float32
    shape: "[gating_output.shape[0], topk]"
    accuracy: r * (GatherElements(noise, topk_ids, axis=1) + sum_factor(experts + 16)) + 2 * experts * t
    undefined: ~isfinite(peak)
  topk_ids:
    dtype: int32
    shape: "[gating_output.shape[0], topk]"
    also: where(rivals, coordinates([experts, 1, 1], 0), r) if any(sum(rivals, axis=0) > 1) else []
    undefined: ~isfinite(peak)
    between: "[0, experts - 1]"
    distinct: 1
errors:
  rank: gating_output.ndim != 2
  count-in-range: not 0 <= topk <= experts
undefined:
  zero-count: topk == 0
  other-mode: renormalize not in (0, 1)
  too-costly: gating_output.size * topk > 2**22
typical:
  tokens: {m: [33, 16, 4], e: [8, 64, 256], M: m, E: e, topk: "min(e, one_of(2, 8, 1, 6))"}
examples:
  # The probabilities are 1, 6 and 3 tenths.
  - {gating_output: [[0, 1.7918, 1.0986]], topk: 2, topk_weights: [[0.6, 0.3]], topk_ids: [[1, 2]]}
  - {gating_output: [[0, 1.7918, 1.0986]], topk: 2, renormalize: 1, topk_weights: [[0.6667, 0.3333]]}
