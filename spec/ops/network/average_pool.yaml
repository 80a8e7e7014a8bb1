op: AveragePool
summary: Average each window. The padding counts towards the divisor only with count_include_pad.
extends: pool
data: [sparse, offset]
let:
  magnitudes: sum(windowed(magnitude(X), slides, 0), axis=range(rank))
  divisors: prod(kernel) if count_include_pad else window_sizes(slides)
  overhanging: count_include_pad and window_sizes(slides, padded=True) < prod(kernel)
attrs:
  count_include_pad: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  Y:
    note: The standard does not say whether what ceil_mode adds beyond the pads counts as padding.
    accuracy: sum_bound(prod(kernel), magnitudes / divisors)
    undefined: vacant | (overhanging > 0) | (T != "float16" and magnitudes >= highest(T) / 2)
undefined:
  other-count-include-pad: count_include_pad not in (0, 1)
examples:
  - {X: [[[2, 4, 8]]], kernel_shape: [2], auto_pad: SAME_LOWER, Y: [[[2, 3, 6]]]}
  - {X: [[[2, 4, 8]]], kernel_shape: [2], pads: [0, 1], count_include_pad: 1, Y: [[[3, 6, 4]]]}
  - {X: [[[1, 2, 3]]], kernel_shape: [2], pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
