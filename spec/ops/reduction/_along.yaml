# An input that is worked on along one axis: of any shape, or built as outer, reduced and inner extents.
parameters: [X]
source: ONNX
draw:
  free: integer(0, 2) == 2
  outer: "[extent()] if not free and flag() else []"
  inner: "[extent()] if not free and flag() else []"
  whole: extents(min=1) if free else [*outer, extent(), *inner]
  chosen: axis(len(whole)) if free else one_of(len(outer), -1 - len(inner))
inputs:
  X: {shape: whole}
