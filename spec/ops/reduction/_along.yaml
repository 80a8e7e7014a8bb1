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
typical:
  rows: {m: [64, 2], n: [768, 32000], outer: [m], inner: [], whole: [m, n]}
  scores: {h: 4, q: [64, 1], k: [197, 4096], outer: [1, h, q], inner: [], whole: [1, h, q, k]}
  columns: {m: [256, 4096], n: [256, 16], outer: "one_of([], [2])", inner: [n], whole: "[*outer, m, n]"}
  channels: {c: [256, 21], h: [14, 32], outer: [1], inner: [h, h], whole: [1, c, h, h]}
