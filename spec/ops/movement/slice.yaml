op: Slice
summary: Keep every steps-th element from starts up to ends, on the axes named. Negative bounds count from the end.
note: Bounds are clamped, so unlike NumPy's, a backward slice that starts before the beginning has the first element.
source: ONNX
let:
  named: range(starts.size) if axes is None else axes.values
  strides: "[1] * starts.size if steps is None else steps.values"
  spans: >-
    [(n, start + n * (start < 0), end + n * (end < 0), step)
    for n, start, end, step in zip([data.shape[i] for i in named], starts.values, ends.values, strides)]
  distances: >-
    [(clamp(end, 0, n) - clamp(start, 0, n) if step > 0 else clamp(end, -1, n - 1) - min(max(start, 0), n - 1), step)
    for n, start, end, step in spans]
draw:
  chosen: axes(data.ndim, min=min(1, data.ndim)) if flag() else None
  lengths: "[data.shape[i] for i in chosen or range(data.ndim)]"
  signs: "[one_of(1, -1) for _ in lengths] if integer(0, 3) else None"
  lows: "[one_of(0, -inf, integer(0, n // 3), integer(-n - 1, n // 3 - n)) for n in lengths]"
  highs: "[one_of(n, inf, integer(n - n // 3, n + 1), integer(-1 - n // 3, -1) if n > 1 else n) for n in lengths]"
  anywhere: one_of(None, None, integer(0, max(0, len(lengths) - 1)))
  bounds: >-
    [[integer(-n - 2, n + 2), integer(-n - 2, n + 2)] if i == anywhere else
    [low, high] if sign > 0 else [high, (low or -n) - 1]
    for i, (n, low, high, sign) in enumerate(zip(lengths, lows, highs, signs or [1] * len(lengths)))]
inputs:
  data: {shape: extents()}
  starts:
    host: true
    dtype: [int32, int64]
    values: "[clamp(start, lowest(own_dtype()), highest(own_dtype())) for start, _ in bounds]"
  ends:
    host: true
    dtype: starts.dtype
    values: "[clamp(end, lowest(own_dtype()), highest(own_dtype())) for _, end in bounds]"
  axes: {host: true, optional: true, dtype: starts.dtype, values: chosen}
  steps:
    host: true
    optional: true
    dtype: starts.dtype
    values: "signs and [sign * one_of(1, 1, 2, 3, integer(1, n + 1)) for sign, n in zip(signs, lengths)]"
outputs:
  output: {view: true, shape: "replace(data.shape, named, [max(0, ceil_div(far, step)) for far, step in distances])"}
errors:
  same-length: not starts.size == ends.size == len(named) == len(strides)
  axes-in-range: any(not -data.ndim <= i < data.ndim for i in named)
  step-not-zero: 0 in strides
undefined:
  flat-lists: any(given is not None and given.ndim != 1 for given in (starts, ends, axes, steps))
  repeated-axis: not distinct(i % data.ndim for i in named)
typical:
  halves:
    {s: [64, 1], d: [128, 4096], data: [1, 4, s, d], axes: "[one_of(3, -1)]", starts: "[one_of(0, d // 2, 1)]",
    ends: "[one_of(d, INT32_MAX, d // 2 + starts.value)]", steps: "one_of(None, [1], [2])"}
  window:
    {s: 256, d: 128, data: [2, s, d], axes: [1], starts: "[one_of(0, 1, -1, s // 2)]", ends: "[one_of(s, s - 1)]",
    steps: "one_of(None, [1], [2])"}
  image:
    {c: 16, h: 56, data: [1, c, h, h], axes: [2, 3], starts: "[one_of(0, 1)] * 2", ends: [h, h], steps: "maybe([2, 2])"}
  reversal:
    {s: 128, d: 256, data: [s, d], axes: "[one_of(0, 1)]", starts: [-1], ends: [INT32_MIN], steps: [-1]}
examples:
  - {data: [[1, 2, 3, 4, 5]], starts: [-1], ends: [-99], axes: [1], steps: [-2], output: [[5, 3, 1]]}
  - {data: [[1, 2], [3, 4]], starts: [1], ends: [99], output: [[3, 4]]}
  - {data: [1, 2, 3], starts: [-9], ends: [-9], steps: [-1], output: [1]}
  - data: [[1, 2], [3, 4]]
    starts: {dtype: int64, data: [0]}
    ends: {dtype: int64, data: [2]}
    steps: {dtype: int64, data: [9223372036854775807]}
    output: [[1, 2]]
