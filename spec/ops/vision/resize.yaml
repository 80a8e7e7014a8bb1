op: Resize
summary: Resample a tensor to other extents, by the nearest element or by linear or cubic interpolation on each axis.
note: >-
  An empty roi or scales counts as left out. A given scale enters the coordinates as it is, as in ONNX's node tests,
  and not as the ratio of the extents; and as there, a lone aligned corner is the first.
  Past an edge, the edge repeats.
source: ONNX
let:
  how: coordinate_transformation_mode
  crops: how == "tf_crop_and_resize"
  stretches: keep_aspect_ratio_policy == "stretch"
  named: axes or range(X.ndim)
  scaled: scales is not None and scales.size > 0
  lengths: "[X.shape[a] for a in named]"
  ratios: "[m / n if n else 1 for m, n in zip(sizes.values, lengths)]"
  factors: >-
    scales.values if scaled else ratios if stretches
    else [sorted(ratios)[0 if keep_aspect_ratio_policy == "not_larger" else -1]] * sizes.size
  widths: "[n * f + (0 if scaled else 0.5) for n, f in zip(lengths, factors)]"
  resized: replace(X.shape, named, sizes.values if stretches and not scaled else [int(w) for w in widths])
  # What follows is for the bounds, where `r` has the output's shape.
  steps: replace([1] * X.ndim, named, factors)
  region: >-
    [side for end in (0, 1)
    for side in replace([end] * X.ndim, named, reshape(roi, [2, -1])[end].values if crops else [end] * len(named))]
  readings: >-
    [resize_spans(X.shape, r.shape, each, region, how)
    for each in [steps] + ([] if stretches else [[m / n for m, n in zip(r.shape, X.shape)]])]
  beyond: >-
    [crops and sum([(span[end] < 0) | (span[1 - end] > n - 1) for span, n in zip(readings[0], X.shape)]) > 0
    for end in (0, 1)]
  picks: >-
    [choice for spans in readings for choice in either([[cast(minimum(maximum(
    ceil(p - 0.5) if nearest_mode == "round_prefer_floor" else floor(p + 0.5) if nearest_mode == "round_prefer_ceil"
    else ceil(p) if nearest_mode == "ceil" else floor(p), 0), n - 1), "int64") for p in span]
    for span, n in zip(spans, X.shape)])]
  moving: "[f != 1 or region[a::X.ndim] != [0, 1] for a, f in enumerate(steps)]"
  radii: '[(2 if mode == "cubic" else 1) / (min(f, 1) if antialias else 1) for f in steps]'
  reach: '[far * (moving[a] or mode == "cubic" and a >= X.ndim - 2) for a, far in enumerate(radii)]'
  hull: >-
    [max(stack([span_max(side * cast(X, "float64"), spans, reach) for spans in readings], 0), axis=0)
    for side in (1, -1)]
  passes: sum(moving)
  gain: (1 + abs(cubic_coeff_a) / 2) ** passes if mode == "cubic" else 1
  frail: 2 * max(steps) if exclude_outside and mode == "cubic" and how == "asymmetric" else 1
  noise: >-
    epsilon("float64" if T == "float64" and not antialias else "float32") * frail
    * (4 + sum([2 * far + 16 * (mode == "cubic") for far in reach if far]))
  drift: sum([high - low for spans in readings for low, high in spans])
  wild: ~(abs(X) < highest(T) / 8)
draw:
  form: one_of([4, 2, 3], [4, 1, 2], [1, 0], [2, 0, 1], [3, 2], [5, 2, 3, 4])  # The rank, then the axes that change.
  changed: form[1:]
  dims: >-
    [extent(min=1, max=4094) + 2 * (a % 2) if a == changed[-1] else extent(min=3, max=4096, narrow=True) if a in changed
    else extent(narrow=True) if a == max(without(range(form[0]), *changed)) else 1 + a % 2 + (form[0] == 3)
    for a in range(form[0])]
  listed: range(len(dims)) if axes is None else [a % len(dims) for a in axes]
  by_scales: flag()
  zooms: one_of([2, 2], [0.5, 0.25], [1.5, 0.6], [1.1, 3]) * 3
  targets: >-
    [extent(min=1, max=4096) if a == changed[-1] else n * 5 // 3 if a in changed else n for a, n in enumerate(dims)]
  window: "([0.25, 1.25] if by_scales else one_of([0.4, 0.6], [-0.25, 1.5], [1, 0.1])) if crops else None"
inputs:
  X: {shape: dims}
  roi:
    host: true
    optional: true
    dtype: [float32, float16, float64]
    values: >-
      [window[end] if a in changed else end for end in (0, 1) for a in listed] if crops
      else None if axes else [] if mode == "nearest" else [0.25] * len(listed) + [0.5] * len(listed)
  scales:
    host: true
    optional: true
    dtype: float32
    values: >-
      [1 if a not in changed else 2 if int(dims[a] * zooms[a]) in (0, dims[a]) else zooms[a] for a in listed]
      if by_scales else [] if how == "pytorch_half_pixel" and not axes else None
  sizes: {host: true, optional: true, dtype: int64, values: "None if by_scales else [targets[a] for a in listed]"}
attrs:
  antialias: {type: int, default: 0, draw: 'int(mode != "nearest" and flag())'}
  axes: {type: ints, draw: "one_of(None, changed, [changed[-1] - len(dims), *changed[:-1]])"}
  coordinate_transformation_mode:
    type: string
    default: half_pixel
    draw: >-
      one_of("half_pixel", "asymmetric", "align_corners", "pytorch_half_pixel", "tf_crop_and_resize",
      *["half_pixel_symmetric"] * (opset >= 19))
  cubic_coeff_a: {type: float, default: -0.75, draw: 'one_of(-0.75, -0.5) if mode == "cubic" else -0.75'}
  exclude_outside: {type: int, default: 0, draw: 'int(mode != "nearest" and flag())'}
  extrapolation_value: {type: float, default: 0.0, draw: 7 if crops and not by_scales else 0}
  keep_aspect_ratio_policy:
    type: string
    default: stretch
    draw: '"stretch" if by_scales or not axes else one_of("stretch", "not_larger", "not_smaller")'
  mode: {type: string, default: nearest, draw: '"nearest" if T == "bool" else one_of("nearest", "linear", "cubic")'}
  nearest_mode:
    type: string
    default: round_prefer_floor
    draw: one_of("round_prefer_floor", "floor", "round_prefer_ceil", "ceil") if mode == "nearest" else "floor"
outputs:
  Y:
    note: >-
      Coordinates may be computed in float32. Where that can put one on either side of a rounding edge or of the
      input's end, both results are right. So is either reading of the scale under an aspect policy. An interpolated
      integer may be rounded either way.
    shape: resized
    accuracy: &bound >-
      0 if mode == "nearest" or not r.size else
      gain * (maximum(maximum(*hull), beyond[0] * abs(extrapolation_value)) * (noise + coarse * passes / 2)
      + frail * drift * sum(hull)) + (coarse * abs(r) + t if T in FLOATS else 1)
    slack: *bound
    also: >-
      [] if not r.size else
      [where(beyond[0], extrapolation_value, r)] * crops
      + ([where(beyond[1], r, X[(*choice,)]) for choice in picks if crops or len(picks) > 1] if mode == "nearest"
      else [] if stretches else [Resize(X, roi, None, [r.shape[a] for a in axes or range(X.ndim)], antialias=antialias,
      axes=axes, coordinate_transformation_mode=how, cubic_coeff_a=cubic_coeff_a, exclude_outside=exclude_outside,
      extrapolation_value=extrapolation_value, mode=mode)])
    undefined: >-
      mode != "nearest" and r.size > 0 and (beyond[0] != beyond[1]) & (r == extrapolation_value) | (
      any(wild) and span_max(wild, readings[0], [ceil(far) * (2 - stretches) for far in radii]) if T in FLOATS
      else [maximum(high - highest(T), low + lowest(T)) + (gain - 1) / 2 * (high + low) for high, low in [hull]][0] > 0)
      | (T not in FLOATS and mode != "nearest" and bits(T) > 16 and abs(r) > highest(T) * (1 - 2**-16))
    why_undefined: >-
      The standard does not say what becomes of a result that may pass an integer type's range, or of a neighbour that
      is not finite and has no weight.
errors:
  scales-or-sizes: scaled and sizes is not None and sizes.size > 0
  has-a-target: not scaled and (sizes is None or sizes.size == 0) and X.ndim > 0
  known-mode: mode not in ("nearest", "linear", "cubic", "")
  known-nearest-mode: >-
    mode == "nearest" and nearest_mode not in ("round_prefer_floor", "round_prefer_ceil", "floor", "ceil", "")
  known-transformation: >-
    how not in ("half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize", "",
    *["half_pixel_symmetric"] * (opset >= 19))
  known-policy: not scaled and keep_aspect_ratio_policy not in ("stretch", "not_larger", "not_smaller", "")
  axes-in-range: any(not -X.ndim <= a < X.ndim for a in named)
  one-for-each-axis: X.ndim > 0 and (scales if scaled else sizes).size != len(named)
  positive-scales: scaled and any(scales <= 0)
  negative-size: sizes is not None and any(sizes < 0)
  roi-length: crops and (0 if roi is None else roi.size) != 2 * len(named)
undefined:
  scalar: X.ndim == 0
  flat-lists: any(x is not None and x.ndim != 1 for x in (roi, scales, sizes))
  empty-argument: '"" in (mode, how, keep_aspect_ratio_policy) or axes == [] or scaled and sizes is not None'
  unused-roi: roi is not None and roi.size not in (0, 2 * len(named))
  other-nearest-mode: nearest_mode not in ("round_prefer_floor", "round_prefer_ceil", "floor", "ceil")
  other-flags: antialias not in (0, 1) or exclude_outside not in (0, 1)
  filtered-nearest: mode == "nearest" and (antialias or exclude_outside)
  interpolated-booleans: T == "bool" and mode != "nearest"
  far-coefficient: not -1 <= cubic_coeff_a <= (-0.25 if exclude_outside else 0)
  repeated-axis: not distinct(a % X.ndim for a in named)
  policy-without-ratios: not stretches and (scaled or 0 in lengths)
  huge-argument: not all(f < 2**20 for f in factors) or crops and not all(abs(roi) < 2**10)
  fill-out-of-range: >-
    crops and T not in FLOATS and not (lowest(T) <= extrapolation_value <= highest(T) and extrapolation_value % 1 == 0)
  nothing-to-enlarge: any(m > 0 == n for m, n in zip(resized, X.shape))
  extent-on-an-edge: >-
    any(int(w) != int(cast(w, "float32")) for w in widths) if scaled
    else not stretches and not dyadic(factors[0]) and any(abs(w - rint(w)) < w / 2**21 for w in widths)
  scale-without-effect: scaled and any(f != 1 and resized[a] == X.shape[a] > 0 for a, f in zip(named, factors))
  scaled-crop: crops and scaled and any(b - a != 1 for a, b in zip(roi.values, roi.values[len(named):]))
  too-costly: >-
    prod([max(m, n, 1) for m, n in zip(resized, X.shape)]) > 2**26 or sum(moving) > 5
    or any(max(m, n) > 2**18 for m, n, moves in zip(resized, X.shape, moving) if moves)
ours: {scales-or-sizes: false}
opsets:
  before 18: {attrs: {antialias: null, axes: null, keep_aspect_ratio_policy: null}}
typical:
  pyramid: &image
    {c: 32, h: 5, w: 20, changed: [2, 3], dims: [1, c, h, w], mode: nearest, nearest_mode: floor, axes: None,
    coordinate_transformation_mode: asymmetric, zooms: [2, 2, 2, 2], targets: [1, c, 2 * h - 1, 2 * w]}
  decoder:
    {<<: *image, c: 19, h: 8, w: 16, mode: linear, antialias: 0, exclude_outside: 0,
    coordinate_transformation_mode: 'one_of("half_pixel", "align_corners")'}
  photograph:
    {<<: *image, c: 3, h: 12, w: 320, mode: 'one_of("linear", "cubic")', exclude_outside: antialias, by_scales: false,
    coordinate_transformation_mode: half_pixel, targets: [1, c, 7, 224]}
  audio:
    {n: 33000, changed: [2], dims: [1, 1, n], by_scales: true, zooms: [2, 2, 2], axes: None, antialias: 0,
    exclude_outside: 0, mode: linear, coordinate_transformation_mode: half_pixel}
examples:
  - {X: [1, 2, 3], scales: [2], roi: [], Y: [1, 1, 2, 2, 3, 3]}
  - {X: [0, 4], scales: [], sizes: [4], mode: linear, Y: [0, 1, 3, 4]}
  - {X: [0, 8, 0, 16], sizes: [2], mode: linear, antialias: 1, Y: [3, 9]}
  - {X: [0, 32, 0], sizes: [5], mode: cubic, coordinate_transformation_mode: align_corners, Y: [0, 19, 32, 19, 0]}
  - {X: [0, 2, 6], roi: [0.25, 1.25], sizes: [3], mode: linear, coordinate_transformation_mode: tf_crop_and_resize,
    extrapolation_value: 9, Y: [1, 4, 9]}
  - {X: [1, 2], scales: [2], sizes: [4], error: scales-or-sizes}
  - {X: [1, 2], scales: [-1], error: positive-scales}
