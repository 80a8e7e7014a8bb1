# A reduction whose axes are an input at every opset.
extends: along(data)
dtypes: [float, int32, int64, uint32, uint64]
let:
  named: "[] if axes is None else axes.values"
  over: "[a % data.ndim for a in named] or ([] if noop_with_empty_axes else range(data.ndim))"
  terms: prod([data.shape[a] for a in over])
  magnitudes: sum(magnitude(data), axis=over, keepdims=keepdims)
draw:
  shape: "[] if prod(whole) == 1 and flag() else whole"
  others: "[a for a in axes(len(whole)) if a % len(whole) != len(outer)]"
  listed: one_of([chosen], [*others, chosen], [chosen], None, [chosen, *others], []) if shape else one_of(None, [])
inputs:
  data: {shape: shape}
  axes: {dtype: int64, host: true, optional: true, values: listed}
attrs:
  keepdims: {type: int, default: 1, draw: "one_of(1, 0)"}
  noop_with_empty_axes: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  reduced:
    shape: "[1 if a in over else n for a, n in enumerate(data.shape)] if keepdims else without(data.shape, *over)"
errors:
  axes-in-range: any([not -data.ndim <= a < data.ndim for a in named])
undefined:
  axes-not-a-list: axes is not None and axes.ndim != 1
  repeated-axis: not distinct(over)
  other-flags: keepdims not in (0, 1) or noop_with_empty_axes not in (0, 1)
typical:
  rows: {listed: "one_of([chosen], [chosen], [chosen], None)"}
  scores: {listed: [chosen]}
  columns: {listed: [chosen]}
  tall: {listed: [chosen]}
  channels: {listed: "one_of([2, 3], [chosen], [-2, -1], [0, 2, 3], [-3, -2, -1], [1, 2])"}
