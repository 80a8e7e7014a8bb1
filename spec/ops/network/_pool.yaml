extends: sliding
let:
  kernel: kernel_shape
  slides: sliding(X.shape[2:], kernel, strides, dilations, pads, auto_pad, ceil_mode)
  pooled: "[*X.shape[:2], *window_counts(slides)]"
  vacant: window_sizes(slides) == 0
draw:
  halves: "[integer(0, min(k - 1, 3)) for k in taps]"
  margins: maybe(halves + (halves if flag() else [integer(0, min(k - 1, 3)) for k in taps]))
inputs:
  X: {shape: "[extent(narrow=True), extent(), *sizes]"}
attrs:
  kernel_shape: {required: true}
  ceil_mode: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  Y: {shape: pooled}
undefined:
  empty-plane: 0 in X.shape[2:]
  pad-as-wide-as-the-kernel: pads and any([pad >= k for pad, k in zip(pads, kernel * 2)])
  negative-auto-pad: min(window_pads(slides)) < 0
  other-ceil-mode: ceil_mode not in (0, 1)
typical:
  stem: &plane
    {c: [32, 3], h: [8, 16], w: [32, 64], spatial: 2, taps: [3, 3], sizes: [h, w], X: "[one_of(1, 2), c, h, w]",
    dilations: None,
    mode: 'one_of(*["NOTSET"] * 5, "SAME_UPPER")', strides: "one_of([2, 2], [2, 2], None)",
    margins: "one_of([taps[0] // 2] * 4, [taps[0] // 2] * 4, None, [0, 0, 1, 1])"}
  halving: {<<: *plane, c: 64, h: 14, w: 16, taps: [2, 2], strides: [2, 2], margins: None}
  wide: {<<: *plane, c: 32, h: 8, w: 8, taps: "[one_of(5, 7)] * 2", strides: "one_of(None, [2, 2], taps)"}
  audio: {c: 16, n: 512, spatial: 1, taps: "[one_of(2, 3, 4)]", sizes: [n], X: [1, c, n]}
opsets:
  before 22:
    undefined:
      # The text's formula counts a window that starts past the input, and most runtimes drop it, as 22 says to.
      window-past-the-input: ceil_mode and auto_pad == "NOTSET" and window_leftover(slides) > 0
