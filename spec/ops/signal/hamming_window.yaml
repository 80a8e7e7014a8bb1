op: HammingWindow
summary: Make a Hamming window, 25/46 - 21/46 cos(a), where a goes round as it does in HannWindow.
extends: cosine_window
let:
  exact: HammingWindow(size, periodic=periodic, output_datatype=11)
opsets:
  from 29:
    summary: Make a Hamming window, alpha - beta cos(a), where a goes round as it does in HannWindow.
    let:
      exact: HammingWindow(size, alpha=alpha, beta=beta, periodic=periodic, output_datatype=11)
      height: abs(alpha) + abs(beta)
    attrs:
      alpha: {type: float, default: 0.54, draw: "one_of(0.54, 0.5, 7.5)"}
      beta: {type: float, default: 0.46, draw: "one_of(0.46, 0.25, alpha)"}
    undefined:
      no-points: size.value == 0
      out-of-range: alpha - abs(beta) < lowest(target) or alpha + abs(beta) > highest(target)
    examples:
      - {T: int64, size: 4, output: [0.08, 0.54, 1, 0.54]}
      - {T: int32, size: 3, periodic: 0, alpha: 3, beta: 2, output: [1, 5, 1]}
examples:
  - {T: int64, size: 4, output: [0.08696, 0.5435, 1, 0.5435]}
