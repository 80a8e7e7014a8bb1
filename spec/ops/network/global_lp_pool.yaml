op: GlobalLpPool
summary: Take the Lp norm of each channel of each image.
extends: global_pool
data: [sparse]
let:
  working: T if T == "float64" else "float32"
  powers: sum(magnitude(X) ** p, axis=over, keepdims=True)
  nonzero: sum(X != 0, axis=over, keepdims=True)
attrs:
  p: {type: int, default: 2, draw: "one_of(2, 1, 3, 4)"}
outputs:
  Y:
    accuracy: >-
      r * (sum_factor(nonzero) / p + coarse + (4 + magnitude(log(r))) * fine) + (nonzero * tiny(working)) ** (1 / p)
      + ulp(0)
    undefined: powers >= highest(working) / 2
undefined:
  other-order: not 1 <= p <= 16
examples:
  - {X: [[[3, -4], [0, 0]]], Y: [[[5], [0]]]}
  - {X: [[[3, -4, 5]]], p: 3, Y: [[[6]]]}
