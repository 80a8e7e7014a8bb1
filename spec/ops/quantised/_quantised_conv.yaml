# A convolution of 8-bit operands. The input has parameters for the whole; the weights may have them for each filter.
# A spec that extends it defines `of_input` and `of_weights`, the lists of those that are given.
extends: sliding
dtypes: [uint8, int8]
let:
  X: x
  kernel: w.shape[2:]
  slides: sliding(x.shape[2:], kernel, strides, dilations, pads, auto_pad)
  terms: prod(w.shape[1:])
  column: "[-1, *[1] * rank]"
  filters: cast(w, "float64") - (0 if w_zero_point is None else reshape(w_zero_point, [*column, 1]))
  x_steps: cast(x, "float64") - (0 if x_zero_point is None else x_zero_point.value)
  products: max(abs(x_steps), initial=0) * reshape(sum(abs(filters), axis=range(1, w.ndim)), column)
draw:
  spatial: one_of(2, 1, 3)
  taps: "one_of([3, 3, 2], [1, 1, 1], [2, 3, 1], [3, 2, 2])[:spatial]"
  mode: one_of("NOTSET", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
  margins: "one_of(None, [1, 1] * spatial, [0, 2, 1, 0, 0, 1][:2 * spatial], [2, 0, 0, 1, 1, 0][:2 * spatial])"
  sizes: "[n + extent(narrow=spatial == 3) for n in shortest]"
  depth: extent(narrow=spatial == 3)
  image: "[extent(narrow=True), group * depth, *sizes]"
  bank: "[group * extent(narrow=spatial == 3), depth, *taps]"
  by_filter: one_of([], bank[:1], [1])
attrs:
  dilations: {draw: "one_of(None, [2, 1, 2][:spatial], [1, 3, 1][:spatial])"}
  kernel_shape: {draw: taps if flag() else None}
  strides: {draw: "one_of(None, [2] * spatial, [1, 3, 2][:spatial])"}
  group: {type: int, default: 1, draw: "extent(min=2, narrow=True) if flag() else 1"}
outputs:
  y: {shape: "[x.shape[0], w.shape[0], *window_counts(slides)]"}
errors:
  same-rank: x.ndim != w.ndim
  positive-group: group < 1
  channels: x.shape[1] != w.shape[1] * group
  maps-divisible: w.shape[0] % group != 0
  kernel-of-w: kernel_shape and kernel_shape != list(kernel)
  input-per-tensor: any([p.size != 1 for p in of_input])
  one-for-each-filter: any([p.size != 1 and p.shape != w.shape[:1] for p in of_weights])
undefined:
  groups-of-nothing: group > 2**20 + x.shape[1]
  nested-scalar: any([p.ndim > 1 for p in of_input + of_weights])
typical:
  3x3: &plane
    {c: [64, 3], m: 16, h: [8, 16], spatial: 2, taps: [3, 3], group: 1, depth: c, sizes: [h, h],
    image: [1, group * depth, h, h], bank: "[m, c, *taps]", mode: '"NOTSET"', strides: "one_of(None, [2, 2])",
    dilations: None, margins: "one_of([taps[0] // 2] * 4, [0, 0, 1, 1])"}
  pointwise: {<<: *plane, c: 1280, m: 16, h: 4, taps: [1, 1], margins: None}
  depthwise: {<<: *plane, c: 32, m: 1, h: 8, taps: "[one_of(3, 5)] * 2", group: c, depth: 1, bank: "[m * c, 1, *taps]"}
