parameters: [data]
source: ONNX
draw:
  outer: extents(one_of(0, 1, 0, 1, 2, 4))
  length: extent()
  inner: extents(one_of(0, 1, 0, 1, 2, 3))
inputs:
  data: {shape: "[*outer, length, *inner]"}
attrs:
  axis: {type: int, default: 0, draw: "one_of(len(outer), -1 - len(inner))"}
errors:
  axis-in-range: axis + data.ndim < 0 or axis >= data.ndim
