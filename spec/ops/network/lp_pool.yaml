op: LpPool
summary: Take the Lp norm of each window of a zero-padded input.
extends: pool
data: [sparse]
let:
  working: T if T == "float64" else "float32"
  powers: sum(windowed(magnitude(X) ** p, slides, 0), axis=range(rank))
  limit: highest(working) / 2
draw:
  taps: "[extent(min=1, max=257)] if spatial == 1 else one_of([2, 2, 2], [3, 2, 1], [1, 3, 2])[:spatial]"
  margins: "one_of(None, [k // 2 for k in taps * 2], [*[0] * spatial, *[min(k - 1, 2) for k in taps]])"
  sizes: "[n + extent(narrow=spatial == 3) for n in shortest]"
attrs:
  p: {type: int, default: 2, draw: "one_of(2, 1, 3)"}
outputs:
  Y:
    accuracy: >-
      r * (sum_factor(prod(kernel)) / p + coarse + (4 + magnitude(log(r))) * fine)
      + (prod(kernel) * tiny(working)) ** (1 / p) + ulp(0)
    undefined: not all(r < limit ** (1 / p) / 2) and powers >= limit
undefined:
  other-order: not 1 <= p <= 16
  # Unlike the other pools', its text never says to drop a window that starts past the input.
  window-past-the-input: ceil_mode and auto_pad == "NOTSET" and window_leftover(slides) > 0
opsets:
  before 18: {attrs: {ceil_mode: null, dilations: null}}
typical: {wide: null}
examples:
  - {X: [[[3, -4, 0, 12]]], kernel_shape: [2], pads: [1, 0], Y: [[[3, 5, 4, 12]]]}
  - {X: [[[1, -2, -4]]], kernel_shape: [2], strides: [2], ceil_mode: 1, p: 1, Y: [[[3, 4]]]}
  - {X: [[[1, 2, 3]]], kernel_shape: [2], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
