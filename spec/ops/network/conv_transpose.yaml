op: ConvTranspose
summary: Spread each input element over the output through its filters, cut the pads off, and add a bias.
extends: window
data: [sparse, odd, odd-second, cancelling]
let:
  kernel: W.shape[2:]
  maps: W.shape[1] * group
  steps: strides or [1] * rank
  gaps: dilations or [1] * rank
  extras: output_padding or [0] * rank
  uncut: "[(n - 1) * s + (k - 1) * d + 1 + e for n, s, k, d, e in zip(X.shape[2:], steps, kernel, gaps, extras)]"
  plane: >-
    output_shape or ([n * s for n, s in zip(X.shape[2:], steps)] if "SAME" in auto_pad
    else [n - sum((pads or [])[i::rank]) for i, n in enumerate(uncut)])
  bias: 0 if B is None else reshape(magnitude(B), [B.size, *[1] * rank])
  magnitudes: >-
    ConvTranspose(magnitude(X), magnitude(W), auto_pad=auto_pad, dilations=dilations, group=group,
    output_padding=output_padding, output_shape=output_shape, pads=pads, strides=strides)
  roundings: prod([min(n, k) for n, k in zip(X.shape[2:], kernel)]) - 1 + (B is not None)
  terms: W.shape[0] // group * prod(kernel) + (B is not None)
  unbounded: any(reshape(~isfinite(W), [group, W.shape[0] // group, W.shape[1], prod(kernel)]), axis=[1, 3])
draw:
  sizes: "[extent(min=1, narrow=spatial == 3) for _ in taps]"
  lengths: "[(n - 1) * s + span for n, s, span in zip(sizes, strides or [1] * spatial, spans)]"
  halves: "[integer(0, min(3, (n - 1) // 2)) for n in lengths]"
  margins: maybe(halves + (halves if flag() else [integer(0, min(3, n - 1 - h)) for n, h in zip(lengths, halves)]))
inputs:
  X: {shape: "[extent(narrow=True), group * extent(narrow=spatial == 3), *sizes]"}
  W: {shape: "[X.shape[1], extent(narrow=spatial == 3), *taps]"}
  B: {optional: true, shape: "maybe([maps])"}
attrs:
  kernel_shape: {draw: maybe(taps)}
  group: {type: int, default: 1, draw: "extent(min=2, narrow=True) if flag() else 1"}
  output_padding:
    type: ints
    draw: None if "SAME" in auto_pad else maybe([integer(0, s - 1) for s in strides or [1] * spatial])
  output_shape:
    type: ints
    draw: '[n - integer(0, min(3, n - 1)) for n in lengths] if auto_pad != "VALID" and integer(0, 3) == 3 else None'
outputs:
  Y:
    note: >-
      In 16-bit types, each tap's sum over the channels may be rounded before the taps and the bias are added up.
      A weight that is not finite may meet zeros that were put between the input's elements, or skip them.
    shape: "[X.shape[0], maps, *plane]"
    accuracy: sum_bound(terms, magnitudes + bias, exact=integral(X, W, B), roundings=roundings, total=abs(r))
    undefined: reshape(unbounded, [maps, *[1] * rank])
errors:
  pads: pads and output_shape is None and (len(pads) != 2 * rank or -64 <= min(pads) < 0)
  same-rank: X.ndim != W.ndim
  positive-group: group < 1
  channels: X.shape[1] != W.shape[0]
  channels-divisible: W.shape[0] % group != 0
  bias-shape: B is not None and B.shape != (maps,)
  kernel-of-w: kernel_shape and kernel_shape != list(kernel)
  output-padding: len(extras) != rank or any([not 0 <= e < max(s, d) for e, s, d in zip(extras, steps, gaps)])
  output-shape: output_shape and len(output_shape) not in (rank, rank + 2)
  output-not-negative: min(plane) < 0
undefined:
  empty-output-attribute: "[] in (output_padding, output_shape)"
  ignored-bad-pads: pads and (len(pads) != 2 * rank or min(pads) < 0)
  output-shape-with-channels: len(plane) != rank
  output-shape-and-valid: output_shape and auto_pad == "VALID"
  output-padding-and-same: any(extras) and "SAME" in auto_pad
  output-padding-past-the-stride: any([e >= s for e, s in zip(extras, steps)])
  empty-plane: 0 in X.shape[2:] or 0 in plane
  negative-padding: >-
    any([n > whole + (auto_pad == "NOTSET" and e + 1 < s) for n, whole, e, s in zip(plane, uncut, extras, steps)])
  groups-of-nothing: group > 2**20 + X.shape[1]
  too-costly: >-
    (X.shape[0] or 1) * (maps or 1) * max(prod(uncut), prod(X.shape[2:]) * prod(kernel))
    > clamp(50 * X.size, 2**22, 2**28)
typical:
  upsampling: &plane
    {c: [32, 128], m: [16, 64], h: [16, 4], w: [16, 4], spatial: 2, taps: "[one_of(2, 4, 3)] * 2", group: 1,
    X: "[one_of(1, 1, 2), c, h, w]", sizes: [h, w], W: "[c, m, *taps]", mode: '"NOTSET"', dilations: None,
    strides: "one_of([2, 2], [2, 2], [2, 2], None)", margins: "one_of([(taps[0] - 1) // 2] * 4, None)",
    output_shape: None}
  to-image: {<<: *plane, c: 32, m: 3, h: 16, w: 32}
  grouped: {<<: *plane, c: 16, m: [8, 1], h: 8, w: 8, group: "one_of(2, c)", W: "[c, m, *taps]"}
  vocoder:
    {c: 32, m: 16, n: 256, spatial: 1, taps: "[strides[0] * one_of(2, 1)]", group: 1, X: [1, c, n], sizes: [n],
    W: "[c, m, *taps]", mode: '"NOTSET"', dilations: None, strides: "[one_of(2, 4, 8)]", output_shape: None}
examples:
  - {X: [[[1, 2]]], W: [[[1, 10, 100]]], strides: [2], pads: [1, 0], Y: [[[10, 102, 20, 200]]]}
  - {X: [[[1, 2]]], W: [[[1, 10]]], B: [5], strides: [2], output_shape: [5], Y: [[[6, 15, 7, 25, 5]]]}
  - {X: [[[1, 2, 3]]], W: [[[1, 1]]], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
