op: HannWindow
summary: Make a Hann window, 0.5 - 0.5 cos(2 pi n / D). D is size if it is periodic, and otherwise size - 1.
extends: cosine_window
let:
  exact: HannWindow(size, periodic=periodic, output_datatype=11)
examples:
  - {T: int64, size: 4, output: [0, 0.5, 1, 0.5]}
  - {T: int32, size: 4, periodic: 0, output: [0, 0.75, 0.75, 0]}
