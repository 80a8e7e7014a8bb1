op: CenterCropPad
summary: Bring axes to the given extents, by cutting or by adding zeros at both ends. An odd element goes at the end.
source: ONNX
since: 18
let:
  named: list(range(input_data.ndim)) if axes is None else axes
  lengths: "[input_data.shape[i] for i in named]"
draw:
  widest: 1 if len(lengths) > 4 else INT32_MAX
  changed: "[one_of(n + extent(max=widest), max(n - integer(1, 3), 0), n // 2, n) for n in lengths]"
inputs:
  input_data: {shape: extents()}
  shape: {host: true, dtype: [int32, int64], values: changed}
attrs:
  axes: {type: ints, draw: "axes(input_data.ndim, min=1) if input_data.ndim and flag() else None"}
outputs:
  output_data: {shape: "replace(input_data.shape, named, shape.values)"}
errors:
  axes-in-range: any(not -input_data.ndim <= i < input_data.ndim for i in named)
  one-for-each-axis: axes != [] and shape.size != len(named)
  not-negative: any(shape < 0)
undefined:
  empty-attribute: axes == []
  flat-shape: shape.ndim != 1
  repeated-axis: not distinct(i % input_data.ndim for i in named)
laws:
  cropping-undoes-padding:
    holds: CenterCropPad(output_data, lengths, axes=axes) == input_data
    when: all(m >= n for m, n in zip(shape.values, lengths))
typical:
  photo: {h: 64, w: 85, s: 56, input_data: [h, w, 3], axes: [0, 1], shape: "[one_of(s, h + 7)] * 2"}
  batch: {h: 40, w: 64, s: 48, input_data: [2, 3, h, w], axes: [-2, -1], shape: [s, s]}
examples:
  - {input_data: [[1, 2, 3, 4, 5]], shape: [4, 2], output_data: [[0, 0], [2, 3], [0, 0], [0, 0]]}
  - {input_data: [[1, 2], [3, 4]], shape: [3], axes: [-1], output_data: [[1, 2, 0], [3, 4, 0]]}
