parameters: [extreme]
source: ONNX
note: A NaN in any input gives NaN. Where zeros of both signs tie, either may result.
dtypes: numeric
let:
  result_shape: broadcast(*[x.shape for x in data_0])
  zeros_tie: (r == 0) & (sum((x == 0) & (signbit(x) != signbit(r)) for x in data_0) > 0)
draw:
  whole: extents()
inputs:
  data_0: {variadic: true, shape: "[broadcastable(whole) for _ in range(count())]"}
outputs:
  extreme:
    shape: result_shape
    slack: ulp(0) * zeros_tie if T in FLOATS and any(r == 0) else 0
inplace: {allowed: data_0, when: "result_shape == list(data_0[0].shape)"}
errors:
  has-inputs: len(data_0) == 0
  broadcastable: result_shape is None
typical:
  tokens: {s: [16, 64], d: [256, 1024], whole: [2, s, d], data_0: "[whole, one_of(whole, [d], [s, 1], [])]"}
