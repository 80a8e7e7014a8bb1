op: MaxUnpool
summary: Put each element at its index in a flattened tensor of zeros, which has the shape of what was pooled.
note: output_shape, if it is given, is that shape, and the indices count within it. Equal elements may share an index.
source: ONNX
dtypes: float
let:
  rank: X.ndim - 2
  inferred: >-
    [*X.shape[:2], *[(n - 1) * s + k - sum((pads or [])[i::rank])
    for i, (n, s, k) in enumerate(zip(X.shape[2:], strides or [1] * rank, kernel_shape))]]
  whole: inferred if output_shape is None else output_shape.values
  settings: "[*kernel_shape, *(strides or []), *(pads or [])]"
  # A backend may allocate the output before it looks at the indices.
  vast: max([prod(abs(n) or 1 for n in whole) // 2**7, *settings]) > 2**20
  kept: >-
    Gather(reshape(MaxUnpool(X, I, output_shape, kernel_shape=kernel_shape, pads=pads, strides=strides), [-1]), I)
draw:
  spatial: one_of(2, 1, 2, 3)
  taps: "[one_of(2, 3, 1) for _ in range(spatial)]"
  halves: "[integer(0, (k - 1) // 2) for k in taps]"
  pooled: "[extent(narrow=True), extent(), *[extent(min=1, narrow=spatial == 3) for _ in taps]]"
  least: >-
    [(n - 1) * s + k - sum((pads or [])[i::spatial])
    for i, (n, s, k) in enumerate(zip(pooled[2:], strides or [1] * spatial, taps))]
  spare: "[integer(0, s - 1) for s in strides or [1] * spatial] if flag() else None"
  image: "[*pooled[:2], *[n + more for n, more in zip(least, spare or [0] * spatial)]]"
inputs:
  X: {values: "Gather(data([prod(image)]), I)"}
  I:
    dtype: int64
    values: >-
      integers(pooled, 0, prod(image) - 1) if integer(0, 2) == 2 else
      MaxPool(integers(image, 0, 99) / 1, kernel_shape=taps, pads=pads, strides=strides)[1]
  output_shape: {host: true, optional: true, dtype: int64, values: spare and image}
attrs:
  kernel_shape: {type: ints, required: true, draw: taps}
  pads: {type: ints, draw: "maybe(halves + (halves if flag() else [k // 2 for k in taps]))"}
  strides: {type: ints, draw: "one_of(taps, None, [one_of(2, 1, 3) for _ in taps])"}
outputs:
  output: {shape: whole}
errors:
  has-a-spatial-axis: rank < 1
  same-shape: I.shape != X.shape
  kernel-shape: len(kernel_shape) != rank or min(kernel_shape) < 1
  strides: strides and (len(strides) != rank or min(strides) < 1)
  pads: pads and output_shape is None and (len(pads) != 2 * rank or -64 <= min(pads) < 0)
  one-for-each-axis: len(whole) != X.ndim
  output-not-negative: not vast and min(whole) < 0
  index-in-range: not vast and (any(I < 0) or any(I >= prod(whole)))
undefined:
  empty-attribute: "[] in (strides, pads)"
  ignored-bad-pads: pads and (len(pads) != 2 * rank or min(pads) < 0)
  pad-as-wide-as-the-kernel: pads and any([pad >= k for pad, k in zip(pads, kernel_shape * 2)])
  flat-shape: output_shape is not None and output_shape.ndim != 1
  other-batch-or-channels: whole[:2] != list(X.shape[:2])
  empty-plane: 0 in X.shape[2:] or 0 in whole[2:]
  huge-setting: vast
  too-costly: prod(whole) > max(64 * X.size, 2**22)
  unequal-duplicates: not distinct(I) and any(((kept != X) | (signbit(kept) != signbit(X))) & ~(isnan(kept) & isnan(X)))
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  decoder: {c: 16, h: 12, w: 16, spatial: 2, taps: [2, 2], strides: [2, 2], pads: None, pooled: [2, c, h, w]}
examples:
  - {X: [[[5, 7], [8, 9]]], I: [[[1, 2], [4, 7]]], kernel_shape: [2], strides: [2],
    output: [[[0, 5, 7, 0], [8, 0, 0, 9]]]}
  - {X: [[[5, 5]]], I: [[[1, 1]]], kernel_shape: [3], pads: [1, 0], output: [[[0, 5, 0]]]}
  - {X: [[[5], [7]]], I: [[[1], [3]]], output_shape: [1, 2, 3], kernel_shape: [2], strides: [2],
    output: [[[0, 5, 0], [7, 0, 0]]]}
  - {X: [[[5, 7]]], I: [[[1, 2]]], output_shape: [1, 1, 3], kernel_shape: [2], strides: [2], output: [[[0, 5, 7]]]}
