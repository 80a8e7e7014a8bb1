op: AveragePool
summary: Average each window. The padding counts towards the divisor only with count_include_pad.
extends: pool
data: [sparse, offset]
let:
  magnitudes: sum(windowed(magnitude(X), slides, 0), axis=range(rank))
  divisors: prod(kernel) if count_include_pad else window_sizes(slides)
  inside: window_sizes(slides, padded=True)
attrs:
  count_include_pad: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  Y:
    note: >-
      The standard does not say whether what ceil_mode adds beyond the pads counts as padding, so either divisor is
      right.
    accuracy: sum_bound(prod(kernel), magnitudes / minimum(divisors, inside), total=2 * abs(r) * prod(kernel) / inside)
    also: "[r * prod(kernel) / inside] if count_include_pad and any(inside < prod(kernel)) else []"
    undefined: vacant | (T != "float16" and magnitudes >= highest(T) / 2)
    why_undefined: A window that dilation leaves with padding alone has no value.
undefined:
  other-count-include-pad: count_include_pad not in (0, 1)
examples:
  - {X: [[[2, 4, 8]]], kernel_shape: [2], auto_pad: SAME_LOWER, Y: [[[2, 3, 6]]]}
  - {X: [[[2, 4, 8]]], kernel_shape: [2], pads: [0, 1], count_include_pad: 1, Y: [[[3, 6, 4]]]}
  - {X: [[[1, 2, 3]]], kernel_shape: [2], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
opsets:
  before 19:
    note: With auto_pad and no ceil_mode the text's formulas are one window short; the attribute's description holds.
    attrs: {dilations: null}
    errors: {dilations: null}
