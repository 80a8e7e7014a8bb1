op: Pad
summary: Add elements at both ends of axes, or remove them where pads is negative. pads lists all starts, then all ends.
note: Elements are removed first, so only those that stay are repeated.
source: ONNX
dtypes: [any, small]
let:
  named: range(data.ndim) if axes is None else axes.values
  lengths: "[data.shape[i] for i in named]"
  margins: list(zip(lengths, pads.values, pads.values[len(named):]))
  repeated: not distinct(i % data.ndim for i in named)
draw:
  widest: 1 if len(lengths) > 4 else INT32_MAX
  cuts: "[[0, 0] if integer(0, 3) < 3 else [integer(0, n // 2) * flag(), integer(0, (n + 1) // 2)] for n in lengths]"
  kept: "[n - sum(cut) for n, cut in zip(lengths, cuts)]"
  reach: '[max(0, n - 1) if mode == "reflect" else inf if n or mode == "constant" else 0 for n in kept]'
  sides: >-
    [[-n or extent(max=min(most, widest)) * one_of(1, 1, 0) for n in cut][::one_of(1, -1)]
    for cut, most in zip(cuts, reach)]
inputs:
  data: {shape: extents()}
  pads: {host: true, dtype: int64, values: "[side[end] for end in (0, 1) for side in sides]"}
  constant_value: {optional: true, shape: "maybe([])"}
  axes:
    host: true
    optional: true
    dtype: [int32, int64]
    values: axes(data.ndim, min=1) if data.ndim and flag() else None
attrs:
  mode: {type: string, default: constant, draw: 'one_of("constant", "reflect", "edge", "wrap")'}
outputs:
  output: {shape: "replace(data.shape, named, [sum(margin) for margin in margins])"}
errors:
  known-mode: mode not in ("constant", "reflect", "edge", "wrap")
  axes-in-range: any(not -data.ndim <= i < data.ndim for i in named)
  two-for-each-axis: pads.size != 2 * len(named)
  one-constant: mode == "constant" and constant_value is not None and constant_value.size > 1
  enough-to-remove: not repeated and any(sum(margin) < 0 for margin in margins)
undefined:
  flat-lists: pads.ndim != 1 or (axes is not None and axes.ndim != 1)
  scalar-constant: constant_value is not None and constant_value.ndim != 0
  repeated-axis: repeated
  no-zero-to-add: T == "float8_e8m0fnu" and mode == "constant" and constant_value is None and any(pads > 0)
  nothing-to-repeat: mode != "constant" and any(max(a, b) > 0 and n + min(a, b, 0) <= 0 for n, a, b in margins)
  reflects-twice: mode == "reflect" and any(max(a, b) >= max(n + min(a, b, 0), 1) for n, a, b in margins)
laws:
  removing-undoes-it:
    holds: Pad(output, -pads, None, axes) == data
    when: all(pads >= 0)
typical:
  image:
    {mode: &modes 'one_of("constant", "reflect", "edge", "wrap")', c: [16, 3], h: [28, 32], w: [28, 128], p: [1, 3],
    data: [1, c, h, w], axes: None,
    pads: "one_of([0, 0, p, p] * 2, [0, 0, p, p] * 2, [0, 0, 0, 0, 0, 0, p, p], [0, p, p, 0] * 2)"}
  sequence:
    {mode: *modes, c: [32, 2], n: [256, 4096], p: [8, 200], data: [1, c, n], axes: "[one_of(-1, 2, 1)]",
    pads: "one_of([p, 0], [0, p], [p, p])"}
examples:
  - {data: [[1, 2, 3]], pads: [1, -1], constant_value: 9, axes: [-1], output: [[9, 1, 2]]}
  - &reflect {data: [1, 2, 3], pads: [2, 1], mode: reflect, output: [3, 2, 1, 2, 3, 2]}
  - &edge {data: [1, 2, 3], pads: [2, 1], mode: edge, output: [1, 1, 1, 2, 3, 3]}
  - {data: [1, 2], pads: [-3, 2], output: [0]}
  - {data: [1, 2], pads: [3, 1], mode: wrap, output: [2, 1, 2, 1, 2, 1]}
opsets:
  before 21: {lacks: [float8]}
  before 19:
    attrs:
      mode: {draw: &earlier-modes 'one_of("constant", "reflect", "edge")'}
    undefined: {later-mode: mode == "wrap"}
    typical: {image: {mode: *earlier-modes}, sequence: {mode: *earlier-modes}}
    examples: [*reflect, *edge, {data: [[1, 2, 3]], pads: [0, 1, 0, -1], constant_value: 9, output: [[9, 1, 2]]}]
  before 18:
    inputs: {axes: null}
    errors: {axes-in-range: null}
    laws:
      removing-undoes-it: {holds: "Pad(output, -pads) == data"}
    typical:
      sequence: {pads: "one_of([0, 0, p, 0, 0, 0], [0, 0, 0, 0, 0, p], [0, 0, p] * 2, [0, p, 0] * 2)"}
