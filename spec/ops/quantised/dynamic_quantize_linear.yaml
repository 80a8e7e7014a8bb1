op: DynamicQuantizeLinear
summary: Quantise to uint8, with the scale and zero point that spread the range of x, and zero, over 0 to 255.
note: A quotient may be 4 epsilons off before it is rounded, unless the scale is a power of two.
source: ONNX
dtypes: [float32]
let:
  wide: cast(x, "float64")
  low: min(wide, initial=0)
  span: max(wide, initial=0) - low
  step: span / 255 or 1
  lost: not (tiny(T) <= step and span <= highest(T))
  factors: "[1] if step == 2 ** rint(log(step) / log(2)) else [1 - 4 * epsilon(T), 1 + 4 * epsilon(T)]"
  zeros: "[rint(-low / step * factor) for factor in factors]"
draw:
  whole: extents(empty=False)
inputs:
  x: {values: "data(whole) if integer(0, 2) < 2 else (integers(whole, 0, 510) - one_of(0, 101, 256, 510)) / 8"}
outputs:
  y:
    dtype: uint8
    shape: x.shape
    also: "[minimum(maximum(rint(wide / step * factor) + zero, 0), 255) for factor in factors for zero in zeros]"
    undefined: lost
  y_scale:
    note: 1 if every element is zero.
    shape: "[]"
    slack: 2 * eps * r if span else 0
    undefined: lost
  y_zero_point: {dtype: uint8, shape: "[]", also: zeros, undefined: lost}
undefined:
  no-range: x.size == 0
ours: {inexact: false}
typical:
  activations: {s: [32, 1], d: [768, 4096], whole: [1, s, d]}
examples:
  - {x: [-10, 1, 3, 500], y: [0, 5, 7, 255], y_scale: 2, y_zero_point: 5}
  - {x: [0, 0], y: [0, 0], y_scale: 1, y_zero_point: 0}
