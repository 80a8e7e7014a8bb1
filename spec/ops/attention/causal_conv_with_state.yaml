op: CausalConvWithState
summary: Correlate each channel, led by its history or by zeros, with a filter of its own, and give the next history.
source: ONNX
since: 27
dtypes: [float32, float16, bfloat16]
data: [odd, odd-second]
let:
  history: "[*input.shape[:2], (weight.shape[2] - 1) * dilation]"
  shift: 0 if bias is None else reshape(magnitude(bias), [-1, 1])
  magnitudes: >-
    CausalConvWithState(magnitude(input), magnitude(weight), None,
    None if past_state is None else magnitude(past_state), dilation=dilation)[0]
  z: r if activation == "none" else CausalConvWithState(input, weight, bias, past_state, dilation=dilation)[0]
  exact: >-
    activation == "none" and integral(input, weight, bias, past_state)
    and (bits(T) > 16 or bias is None or abs(z) + shift <= 1 / eps)
  sum_error: sum_bound(weight.shape[2] + 1, magnitudes + shift, exact=exact, total=abs(z) + shift)
  slope: minimum((1 + magnitude(z) + sum_error) * exp(z + sum_error), 1.1)
draw:
  C: extent(max=4099)
  taps: extent(min=1, max=33) if flag() else one_of(4, 2, 3)
inputs:
  input: {shape: "[extent(max=33, narrow=True), C, extent(max=65603)]"}
  weight: {shape: "[C, 1, taps]"}
  bias: {optional: true, shape: "maybe([C])"}
  past_state: {optional: true, shape: maybe(history)}
attrs:
  activation: {type: string, default: none, draw: 'one_of("none", "silu", "swish")'}
  dilation: {type: int, default: 1, draw: "one_of(1, 2, 3)"}
outputs:
  output:
    note: >-
      A weight that is not finite may be multiplied by the zeros that stand for no history, or skip them. The
      activation of -inf is NaN or zero.
    shape: input.shape
    accuracy: >-
      sum_error if activation == "none" else slope * sum_error + 2 * coarse * abs(r) + 4 * fine * magnitude(z) + t
    also: '[where(z == -inf, 0, r)] if activation != "none" and any(z == -inf) else []'
    undefined: >-
      past_state is None and not all(isfinite(weight)) and isnan(r) & (coordinates(input.shape, 2) < history[2])
  present_state: {shape: history}
errors:
  known-activation: activation not in ("none", "silu", "swish", "")
  ranks: input.ndim != 3 or weight.ndim != 3
  a-filter-for-each-channel: weight.shape[:2] != (input.shape[1], 1)
  has-a-tap: weight.shape[2] == 0
  positive-dilation: dilation < 1
  bias-shape: bias is not None and bias.shape != input.shape[1:2]
  state-shape: past_state is not None and list(past_state.shape) != history
undefined:
  empty-attribute: activation == ""
  too-costly: history[2] > 2**20 or weight.shape[2] > 1025
opsets:
  before 29:
    attrs: {dilation: null}
    errors: {positive-dilation: null}
typical:
  mixer: {c: [64, 1536], n: [128, 1], C: c, taps: "one_of(4, 4, 3)", input: "[one_of(1, 2), c, n]"}
examples:
  - {input: [[[1, 2]]], weight: [[[100, 10, 1]]], bias: [0.5], past_state: [[[3, 4]]], output: [[[341.5, 412.5]]],
    present_state: [[[1, 2]]]}
  - {input: [[[1]]], weight: [[[5, 1]]], dilation: 2, activation: silu, output: [[[0.7311]]], present_state: [[[0, 1]]]}
