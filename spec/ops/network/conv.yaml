op: Conv
summary: Correlate each group of input channels with its filters, over a zero-padded input, and add a bias.
extends: sliding
data: [sparse, odd, odd-second, cancelling]
let:
  kernel: W.shape[2:]
  slides: sliding(X.shape[2:], kernel, strides, dilations, pads, auto_pad)
  bias: 0 if B is None else reshape(magnitude(B), [B.size, *[1] * rank])
  magnitudes: >-
    Conv(magnitude(X), magnitude(W), auto_pad=auto_pad, dilations=dilations, group=group, pads=pads, strides=strides)
  exact: integral(X, W, B) and (bits(T) > 16 or B is None or abs(r) + bias <= 1 / eps)
draw:
  depth: extent(narrow=spatial == 3)
  halves: "[integer(0, 3) for _ in range(kinds)] * copies"
  margins: maybe(halves + (halves if flag() else [integer(0, 3) for _ in taps]))
inputs:
  X: {shape: "[extent(narrow=True), group * depth, *sizes]"}
  W: {shape: "[group * extent(narrow=spatial == 3), X.shape[1] // group, *taps]"}
  B: {optional: true, shape: "maybe(W.shape[:1])"}
attrs:
  kernel_shape: {draw: maybe(taps)}
  group: {type: int, default: 1, draw: "extent(min=2, narrow=True) if flag() else 1"}
outputs:
  Y:
    note: A weight that is not finite may be multiplied by the padding, or skip it.
    shape: "[X.shape[0], W.shape[0], *window_counts(slides)]"
    accuracy: sum_bound(prod(W.shape[1:]) + (B is not None), magnitudes + bias, exact=exact, total=abs(r) + bias)
    undefined: not all(isfinite(W)) and isnan(r) & (window_sizes(slides) < prod(kernel))
errors:
  same-rank: X.ndim != W.ndim
  positive-group: group < 1
  channels: X.shape[1] != W.shape[1] * group
  maps-divisible: W.shape[0] % group != 0
  bias-shape: B is not None and B.shape != W.shape[:1]
  kernel-of-w: kernel_shape and kernel_shape != list(kernel)
undefined:
  groups-of-nothing: group > 2**20 + X.shape[1]
typical:
  3x3: &plane
    {c: [64, 128], m: [64, 128], h: [16, 7], w: [16, 7], spatial: 2, taps: [3, 3], group: 1, depth: c, sizes: [h, w],
    X: "[one_of(1, 2), group * depth, h, w]", W: "[m, c, *taps]", mode: 'one_of(*["NOTSET"] * 5, "SAME_UPPER")',
    strides: "one_of(None, [1, 1], [2, 2])",
    dilations: "one_of(None, None, None, [1, 1], [2, 2])",
    margins: "one_of([taps[0] // 2] * 4, [taps[0] // 2] * 4, [taps[0] // 2] * 4, None, [0, 0, 1, 1])"}
  pointwise: {<<: *plane, c: [96, 256], m: [128, 64], taps: [1, 1], margins: None, dilations: None}
  depthwise:
    {<<: *plane, c: [32, 96], m: 1, taps: "[one_of(3, 3, 3, 5, 7)] * 2", group: c, depth: 1, W: "[m * c, 1, *taps]"}
  stem:
    {<<: *plane, c: 3, m: 32, h: 32, w: 96, taps: "[one_of(3, 3, 7, 5)] * 2", dilations: None,
    strides: "one_of([2, 2], [2, 2], None)"}
  patches:
    {<<: *plane, c: 3, m: 96, h: 64, w: 64, taps: "[one_of(4, 8, 16, 2)] * 2", strides: taps, margins: None,
    dilations: None}
  grouped:
    {<<: *plane, c: [8, 4], m: [8, 4], h: 8, w: 8, taps: "one_of([3, 3], [3, 3], [1, 1], [5, 5], [1, 7])",
    group: "one_of(2, 4, 8, 32)", W: "[group * m, c, *taps]"}
  audio:
    {c: [80, 16], m: [64, 16], n: [128, 1024], spatial: 1, taps: "[one_of(3, 3, 1, 4, 7)]", mode: '"NOTSET"',
    group: "one_of(1, 1, c)", depth: c // group, sizes: [n], W: "[m if group == 1 else c, depth, *taps]",
    strides: "one_of(None, None, [2])", dilations: "one_of(None, None, [2], [4])",
    margins: "one_of([taps[0] // 2] * 2, [taps[0] - 1, 0], None)"}
  volume:
    {c: 16, m: 32, h: 12, spatial: 3, taps: [3, 3, 3], group: 1, depth: c, sizes: [4, h, h], W: [m, c, 3, 3, 3],
    dilations: None, margins: "maybe([1] * 6)"}
examples:
  - {X: [[[1, 2, 3, 4]]], W: [[[10, 1]]], B: [100], dilations: [2], pads: [1, 0], Y: [[[102, 113, 124]]]}
  - {X: [[[1, 2], [3, 4]]], W: [[[2]], [[-1]]], group: 2, Y: [[[2, 4], [-3, -4]]]}
  - {X: [[[1, 2, 3]]], W: [[[1, 1]]], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
