op: STFT
summary: Cut a signal into frames, frame_step apart, multiply each by a window, and take its Fourier transform.
extends: fourier
since: 17
let:
  samples: signal.shape[1]
  length: frame_length.values[0] if frame_length is not None else samples if window is None else window.size
  frames: (samples - length) // frame_step.values[0] + 1
  size: >-
    STFT(sum(abs(signal), axis=2, keepdims=True), frame_step, window if window is None else abs(window),
    frame_length)[:, :, :1, :1]
  scale: 1
draw:
  points: extent(min=1, max=4200)
  hop: one_of(1, 2, ceil_div(points, 4), points, points + 3)
  whole: integer(0, 5) == 5
  hops: extent(max=1100)
inputs:
  signal:
    shape: "[extent(narrow=True), points + hops * hop - integer(0, 1) * min(hops, 1), 1 if onesided else one_of(2, 1)]"
  frame_step: {host: true, dtype: [int32, int64], values: hop}
  window: {optional: true, shape: "None if whole else maybe([points])"}
  frame_length:
    optional: true
    host: true
    dtype: frame_step.dtype
    values: None if whole or window is not None and flag() else points
attrs:
  onesided: {type: int, default: 1, draw: "one_of(1, 0)"}
outputs:
  output:
    shape: "[signal.shape[0], frames, length // 2 + 1 if onesided else length, 2]"
errors:
  three-dimensions: signal.ndim != 3
  real-or-complex: signal.shape[2] not in (1, 2)
  one-number-each: frame_step.size != 1 or frame_length is not None and frame_length.size != 1
  positive-step: frame_step.values[0] < 1
  length-not-negative: length < 0
  window-shape: window is not None and window.shape != (length,)
  frame-fits: frames < 0
  onesided-input: onesided == 1 and signal.shape[2] == 2
undefined:
  scalars: frame_step.ndim or frame_length is not None and frame_length.ndim
  other-flag: onesided not in (0, 1)
  no-points: length == 0
  no-frame: frames == 0
typical:
  speech: {n: [400, 512], f: 20, points: n, hops: f, hop: "one_of(160, n // 4)", whole: False}
examples:
  - {signal: [[[1], [2], [3], [4], [5]]], frame_step: 2, window: [10, 1],
    output: [[[[12, 0], [8, 0]], [[34, 0], [26, 0]]]]}
  - {signal: [[[0, 1], [2, 0]]], frame_step: 1, onesided: 0, output: [[[[2, 1], [-2, 1]]]]}
