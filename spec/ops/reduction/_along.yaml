# An input that is worked on along one axis, with up to seven others around it.
parameters: [X]
source: ONNX
draw:
  outer: "[extent(narrow=i > 0) for i in range(one_of(0, 1, 1, 2, 0, 4))]"
  inner: "[extent(narrow=i > 0) for i in range(one_of(0, 1, 0, 1, 2, 3))]"
  whole: "[*outer, extent(), *inner]"
  chosen: one_of(len(outer), -1 - len(inner))
inputs:
  X: {shape: whole}
