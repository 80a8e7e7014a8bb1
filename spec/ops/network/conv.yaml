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
    accuracy: sum_bound(prod(W.shape[1:]) + (B is not None), magnitudes + bias, exact=exact)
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
examples:
  - {X: [[[1, 2, 3, 4]]], W: [[[10, 1]]], B: [100], dilations: [2], pads: [1, 0], Y: [[[102, 113, 124]]]}
  - {X: [[[1, 2], [3, 4]]], W: [[[2]], [[-1]]], group: 2, Y: [[[2, 4], [-3, -4]]]}
  - {X: [[[1, 2, 3]]], W: [[[1, 1]]], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
