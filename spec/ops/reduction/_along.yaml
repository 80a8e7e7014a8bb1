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
  rows: {m: [64, 16, 2], n: [768, 4096, 32000], outer: [m], inner: [], whole: [m, n]}
  scores: {h: 4, q: [32, 1], k: [128, 2048], outer: [2, h, q], inner: [], whole: [2, h, q, k]}
  columns: {m: 64, n: 128, outer: "one_of([], [2])", inner: [n], whole: "[*outer, m, n]"}
  tall: {m: 1024, n: 64, outer: [], inner: [n], whole: [m, n]}
  channels: {c: 64, h: 14, outer: [2], inner: [h, h], whole: [2, c, h, h]}
