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
