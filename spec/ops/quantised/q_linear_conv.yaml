op: QLinearConv
summary: Convolve the real tensors that two quantised operands stand for, add a bias, and quantise the result.
note: The padding stands for zero. The bias counts in units of x_scale times w_scale.
extends: quantised_conv
let:
  of_input: "[x_scale, x_zero_point]"
  of_weights: "[w_scale, w_zero_point]"
  pairs: "[of_input, of_weights, [y_scale, y_zero_point]]"
  scales: '[cast(p[0], "float64") for p in pairs]'
  unit: scales[0].value * reshape(scales[1], column) / scales[2].value
  steps: >-
    unit * Conv(x_steps, filters, B, auto_pad=auto_pad, dilations=dilations, group=group, pads=pads, strides=strides)
  magnitudes: products + (0 if B is None else reshape(magnitude(B), column))
  exact: all([all(s == 2 ** rint(log(s) / log(2))) for s in scales]) & (magnitudes <= 2**24)
  margin: epsilon("float32") * (128 + where(exact, 0, (terms + 8) / 2 * magnitudes * unit))
  ends: >-
    [cast(QuantizeLinear(steps + side * margin, 1.0, reshape(y_zero_point, [])), "float64") for side in (-1, 1)]
  lost: magnitudes > INT32_MAX
draw:
  dyadic: flag()
  centred: not flag()
  reach: 2 ** ceil(log(128 * sqrt(prod(bank[1:]) + 1) if centred else 64 * prod(bank[1:]) + 64) / log(2))
inputs:
  x: {values: "integers(image, lowest(T), highest(T))"}
  x_scale: {dtype: float32, values: "full(one_of([], [1]), 2**-5 if dyadic else 0.0371)"}
  x_zero_point: {shape: x_scale.shape}
  w: {dtype: [int8, uint8], values: "integers(bank, lowest(own_dtype()), highest(own_dtype()))"}
  w_scale:
    dtype: float32
    values: 2.0 ** integers(by_filter, -7, -5) * (1 if dyadic else 1 + magnitude(data(by_filter)) % 1)
  w_zero_point: {dtype: w.dtype, values: 'full(by_filter, 128 * (w.dtype == "uint8")) if centred else data(by_filter)'}
  y_scale: {dtype: float32, values: "full(x_scale.shape, reach * 2**-10 * (1 if dyadic else 1.3))"}
  y_zero_point: {dtype: [uint8, int8], shape: y_scale.shape}
  B: {dtype: int32, optional: true, values: "maybe(integers(bank[:1], -32 * int(reach), 32 * int(reach)))"}
outputs:
  y:
    note: The nearest integer; a tie may go either way. The sum may be made in float32.
    dtype: y_zero_point.dtype
    undefined: lost | (ends[0] != ends[1])
    between: "[where(lost, -inf, ends[0]), where(lost, inf, ends[1])]"
errors:
  same-shapes: any([scale.shape != zero.shape and not scale.size == zero.size == 1 for scale, zero in pairs])
  bias-shape: B is not None and B.shape != w.shape[:1]
undefined:
  output-not-per-tensor: y_scale.shape not in ((), (1,)) or y_zero_point.shape not in ((), (1,))
  extreme-scale: not all([all((s >= 2**-24) & (s <= 2**24)) for s in scales])
ours: {inexact: false}
examples:
  - {T: uint8, x: [[[3, 5]]], x_scale: 0.5, x_zero_point: 2, w: {dtype: int8, data: [[[1, 2]], [[4, 7]]]},
    w_scale: [4, 200], w_zero_point: {dtype: int8, data: [0, 5]}, y_scale: 2, y_zero_point: {dtype: uint8, data: 10},
    B: [-3, 0], pads: [1, 0], y: [[[9, 14], [110, 255]]]}
  - {x: [[[1, 2]]], x_scale: 1, x_zero_point: 0, w: [[[1, 1]]], w_scale: 1, w_zero_point: 0, y_scale: 1,
    y_zero_point: 0, pads: [1, 0], auto_pad: SAME_UPPER, error: pads-or-auto-pad}
