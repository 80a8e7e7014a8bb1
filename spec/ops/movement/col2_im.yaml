op: Col2Im
summary: Put each column back as the block of the image that it stands for, and add up where blocks overlap.
note: The terms of a pixel may be added in any order, and rounded after each. The sum of booleans is their logical or.
source: ONNX
since: 18
data: [sparse]
let:
  rank: image_shape.size
  slides: sliding(image_shape.values, block_shape.values, strides, dilations, pads, "NOTSET")
  area: prod(block_shape.values)
  # A backend may allocate the image, or work out its blocks in 32 bits, before it looks at the input.
  vast: max([prod(abs(n) or 1 for n in [*image_shape.values, *block_shape.values]) // 2**8, *settings]) > 2**20
  settings: "[*(strides or []), *(dilations or []), *(pads or [])]"
  fitting: "[] not in (strides, dilations, pads) and rank > 0 and not vast and min(window_counts(slides)) > 0"
  terms: >-
    Col2Im(full([1, area, input.shape[2]], 1.0), image_shape, block_shape, dilations=dilations, pads=pads,
    strides=strides)
  magnitudes: Col2Im(magnitude(input), image_shape, block_shape, dilations=dilations, pads=pads, strides=strides)
  overlaps: any(k > 1 and (k - 1) * d >= s for k, d, s in zip(block_shape.values, dilations or [1] * rank, steps))
  steps: strides or [1] * rank
draw:
  spatial: one_of(2, 2, 2, 3)
  taps: "[extent(min=1, max=65) if integer(0, 4) == 4 else one_of(2, 3, 1) for _ in range(spatial)]"
  spans: "[(k - 1) * d + 1 for k, d in zip(taps, dilations or [1] * spatial)]"
  halves: "[integer(0, 2) for _ in taps]"
  shortest: "[max(1, span - sum((pads or [])[i::spatial])) for i, span in enumerate(spans)]"
inputs:
  input: {shape: "[extent(narrow=True), extent() * area, prod(window_counts(slides))]"}
  image_shape:
    {host: true, dtype: int64, values: "[n - 1 + extent(min=1, narrow=spatial == 3) + one_of(0, 2) for n in shortest]"}
  block_shape: {host: true, dtype: int64, values: taps}
attrs:
  dilations: {type: ints, draw: "[one_of(1, 2, 3) for _ in taps] if flag() else None"}
  pads: {type: ints, draw: "maybe(halves + (halves if flag() else [integer(0, 2) for _ in taps]))"}
  strides: {type: ints, draw: "maybe([one_of(1, 2, 3) for _ in taps])"}
outputs:
  output:
    shape: "[input.shape[0], input.shape[1] // area, *image_shape.values]"
    accuracy: >-
      where(integral(input) and magnitudes <= 2 / eps, 0, maximum(terms - 1, 0) * eps / 2 * magnitudes)
      if overlaps else 0
    undefined: >-
      overlaps and T != "bool" and (terms > 1) & (magnitudes * (1 + terms * eps * (T in FLOATS)) >= highest(T))
    why_undefined: A sum may leave the range of its dtype on the way, in some order of its terms.
errors:
  three-dimensions: input.ndim != 3
  image-not-negative: any(image_shape < 0)
  block-shape: block_shape.size != rank or any(block_shape < 1)
  strides: strides and (len(strides) != rank or min(strides) < 1)
  dilations: dilations and (len(dilations) != rank or min(dilations) < 1)
  pads: pads and (len(pads) != 2 * rank or min(pads) < 0)
  whole-blocks: not vast and input.shape[1] % area != 0
  one-column-for-each-block: fitting and input.shape[2] != prod(window_counts(slides))
undefined:
  flat-shapes: image_shape.ndim != 1 or block_shape.ndim != 1
  under-two-axes: rank < 2
  empty-attribute: "[] in (strides, dilations, pads)"
  huge-setting: vast
  empty-image: any(image_shape == 0)
  no-block: not fitting
  too-costly: (input.shape[0] or 1) * (input.shape[1] // area or 1) * window_cost(slides) > max(4 * input.size, 2**22)
typical:
  patches: &plane
    {c: 3, h: 4, w: 8, spatial: 2, taps: [8, 8], strides: taps, dilations: None, pads: None,
    image_shape: [8 * h, 8 * w], input: [2, c * 64, h * w]}
  overlapping:
    {<<: *plane, c: 16, h: 14, w: 16, taps: [3, 3], strides: "one_of(None, [2, 2])", pads: [1, 1, 1, 1],
    image_shape: [h, w], input: "[1, c * 9, prod(window_counts(slides))]"}
examples:
  - {input: [[[1, 2], [10, 20]]], image_shape: [1, 3], block_shape: [1, 2], output: [[[[1, 12, 20]]]]}
  - input: [[[1, 2], [10, 20]]]
    image_shape: [1, 5]
    block_shape: [1, 2]
    dilations: [1, 2]
    strides: [1, 3]
    pads: [0, 1, 0, 0]
    output: [[[[0, 10, 2, 0, 20]]]]
