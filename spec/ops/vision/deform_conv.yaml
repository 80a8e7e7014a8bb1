op: DeformConv
summary: Convolve, with each tap of each window moved by its own offset, read by interpolation and scaled by a mask.
source: ONNX
since: 19
dtypes: float
data: [sparse]
let:
  rank: X.ndim - 2
  kernel: W.shape[2:]
  slides: sliding(X.shape[2:], kernel, strides, dilations, pads, "NOTSET")
  places: window_counts(slides)
  vectors: "[len(X), offset_group, prod(kernel), rank, *places]"
  homes: >-
    stack([reshape(coordinates(kernel, a), [-1, *[1] * rank]) * (dilations or [1] * rank)[a]
    + coordinates(places, a) * (strides or [1] * rank)[a] for a in range(rank)], 1) - margins[0]
  margins: reshape(pads or [0] * 2 * rank, [2, rank, *[1] * rank])
  lasts: reshape(X.shape[2:], [rank, *[1] * rank]) - 1
  points: reshape(offset, vectors) + homes
  factors: reshape(full([len(X), offset.shape[1] // rank, *places], 1.0 if mask is None else mask), without(vectors, 3))
  bias: 0 if B is None else reshape(magnitude(B), [B.size, *[1] * rank])
  limit: highest(T) ** (1 / 2 if T == "float16" else 1 / 3)  # Up to here, no product overflows on the way.
  tame: "[where(abs(x) < limit, abs(x), inf) for x in (X, W, where(all(abs(points) < 1e30, axis=3), factors, inf))]"
  peaks: span_max(tame[0], [[coordinates([n], 0)] * 2 for n in X.shape[2:]], [1] * rank)
  # The sums of each sample's greatest neighbour, of the samples' magnitudes, and of the samples that are not outside.
  sums: >-
    [DeformConv(x, w, reshape(moves, offset.shape), b, reshape(m, [len(X), -1, *places]), dilations=dilations,
    group=group, offset_group=offset_group, pads=pads, strides=strides) if wanted else 0
    for wanted, x, w, moves, b, m in [
    (True, peaks, tame[1], minimum(maximum(rint(points), 0), lasts) - homes, None, tame[2]),
    (bits(T) == 16, magnitude(X), magnitude(W), offset, None, magnitude(factors)),
    (True, X, W, offset, B, factors * all((points >= -margins[0]) & (points <= lasts + margins[1]), axis=3))]]
  drift: 4 * fine * (sum(X.shape[2:]) + sum(pads or [0]))
draw:
  spatial: one_of(2, 2, 2, 1, 3)
  taps: one_of([1, 1, 1], [3, 3, 2], [2, 3, 1])[:spatial]
  spare: "[2, 3, extent(min=1, max=520)][-spatial:]"
  sizes: "[n + (k - 1) * d for n, k, d in zip(spare, taps, dilations or [1] * 3)]"
  depth: extent(narrow=True, max=260)
inputs:
  X: {shape: "[one_of(1, 2), group * offset_group * depth, *sizes]"}
  W: {shape: "[group * extent(narrow=True, max=260), X.shape[1] // group, *taps]"}
  offset:
    values: >-
      reshape(integers(vectors, -12, 12) / 4 if flag() else data(vectors), [len(X), prod(vectors[1:4]), *places])
  B: {optional: true, shape: "maybe(W.shape[:1])"}
  mask: {optional: true, shape: "maybe([len(X), offset_group * prod(kernel), *places])"}
attrs:
  dilations: {type: ints, draw: "[2, 1, 2][:spatial] if flag() else None"}
  group: {type: int, default: 1, draw: "one_of(1, 2)"}
  kernel_shape: {type: ints, draw: taps if strides else None}
  offset_group: {type: int, default: 1, draw: "one_of(1, 2, 3)"}
  pads: {type: ints, draw: "one_of(None, [1] * 2 * spatial, [0, 2, 1, 0, 1, 1][:2 * spatial])"}
  strides: {type: ints, draw: "one_of(None, [2, 1, 2][:spatial], [1, 3, 1][:spatial])"}
outputs:
  Y:
    note: >-
      The text makes a point just outside the padded input zero, where ONNX's reference interpolates towards zero; both
      are right. In a 16-bit type each sample may be rounded before the product.
    shape: "[len(X), len(W), *places]"
    accuracy: >-
      0 if not (r.size and X.size) else t * prod(W.shape[1:]) * limit * (eps if T == "float16" else limit) + [
      drift * most + sum_bound(prod(W.shape[1:]) + 2**rank + 2, most + bias, total=abs(r) + bias + magnitudes)
      for most, magnitudes, _ in [sums]][0]
    also: "sums[2:] if r.size and X.size else []"
    undefined: r.size > 0 < X.size and ~isfinite(sums[0])
errors:
  has-a-spatial-axis: rank < 1
  same-rank: X.ndim != W.ndim
  positive-groups: group < 1 or offset_group < 1
  channels: X.shape[1] != W.shape[1] * group
  maps-divisible: len(W) % group != 0
  channels-divisible: X.shape[1] % offset_group != 0
  bias-shape: B is not None and B.shape != W.shape[:1]
  kernel-of-w: kernel_shape and kernel_shape != list(kernel)
  strides: strides and (len(strides) != rank or min(strides) < 1)
  dilations: dilations and (len(dilations) != rank or min(dilations) < 1)
  pads: pads and (len(pads) != 2 * rank or min(pads) < 0)
  offset-shape: list(offset.shape) != [len(X), prod(vectors[1:4]), *places]
  mask-shape: mask is not None and list(mask.shape) != [len(X), prod(vectors[1:3]), *places]
undefined:
  empty-attribute: "[] in (kernel_shape, strides, dilations, pads)"
  empty-plane: 0 in (*X.shape[2:], *kernel, *places)
  huge-attribute: max([group, offset_group, *(strides or []), *(dilations or []), *(pads or [])]) > 2**20
  too-costly: rank > 3 or prod([n or 1 for n in (*X.shape[:2], *kernel, *places)]) > clamp(27 * X.size, 2**18, 2**25)
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  3x3:
    {c: 32, m: 32, h: 6, w: 8, spatial: 2, taps: [3, 3], group: 1, offset_group: 1, X: [1, c, h, w], W: [m, c, 3, 3],
    pads: [1, 1, 1, 1], dilations: None, strides: None}
examples:
  - {X: [[[[0, 4, 8]]]], W: [[[[1, 10]]]], offset: [[[[0, 0]], [[0.5, -1]], [[0, 0]], [[0.25, 3]]]], B: [100],
    mask: [[[[2, 1]], [[1, 1]]]], Y: [[[[154, 100]]]]}
