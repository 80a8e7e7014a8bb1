op: BlackmanWindow
summary: Make a Blackman window, 0.42 - 0.5 cos(a) + 0.08 cos(2a), where a goes round as it does in HannWindow.
extends: cosine_window
let:
  exact: BlackmanWindow(size, periodic=periodic, output_datatype=11)
examples:
  - {T: int64, size: 4, output: [0, 0.34, 1, 0.34]}
  - {T: int32, size: 4, periodic: 0, output: [0, 0.63, 0.63, 0]}
