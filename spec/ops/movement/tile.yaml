op: Tile
summary: Repeat the whole tensor along each axis, as often as repeats says.
source: ONNX
inputs:
  input: {shape: extents()}
  repeats: {host: true, dtype: int64, values: "[n if input.ndim < 5 or flag() else 1 for n in extents(input.ndim)]"}
outputs:
  output: {shape: "[n * times for n, times in zip(input.shape, repeats.values)]"}
errors:
  one-for-each-axis: repeats.size != input.ndim
  not-negative: any(repeats < 0)
undefined:
  flat-repeats: repeats.ndim != 1
typical:
  positions: {s: 64, d: 128, input: [1, s, d], repeats: "one_of([4, 1, 1], [1, 1, 2], [1, 2, 1])"}
  rows: {n: 96, d: 256, input: [1, d], repeats: [n, 1]}
examples:
  - {input: [[1, 2]], repeats: [2, 2], output: [[1, 2, 1, 2], [1, 2, 1, 2]]}
