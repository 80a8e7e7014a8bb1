op: DFT
summary: Take the discrete Fourier transform along an axis, or its inverse. The last axis holds the parts of a number.
note: >-
  The signal is cut or padded with zeros to dft_length. A one-sided inverse is real, so it ignores the imaginary parts
  of the first bin and of the middle one.
extends: fourier
since: 17
let:
  given: -2 if axis is None else axis.values[0]
  to_real: inverse and onesided
  usual: 2 * (input.shape[given] - 1) if to_real else input.shape[given]
  length: usual if dft_length is None else dft_length.values[0]
  used: coordinates(input.shape, given) < (length // 2 + 1 if to_real else length)
  size: sum(where(used, abs(input), 0), axis=[given, -1], keepdims=True)
  scale: (2 if onesided else 1) / length if inverse else 1
draw:
  outer: extents(max=3) if flag() else [extent()]
  inner: one_of([], [], [extent()], [2, 3])
  points: extent(min=1 + inverse * onesided, max=8300)
  place: one_of(len(outer), -2 - len(inner))
inputs:
  input: {shape: "[*outer, points, *inner, 1 + inverse if onesided else one_of(1, 2)]"}
  dft_length:
    optional: true
    host: true
    dtype: [int32, int64]
    values: one_of(None, None, points, ceil_div(points, 2), points + 3, 2 * points - 1, 2 * points)
  axis: {optional: true, host: true, dtype: int64, values: place if inner or flag() else None}
attrs:
  inverse: {type: int, default: 0, draw: "one_of(0, 1)"}
  onesided: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  output:
    shape: "replace(input.shape, [given, -1], [length // 2 + 1 if onesided > inverse else length, 1 if to_real else 2])"
errors:
  real-or-complex: input.ndim < 2 or input.shape[-1] not in (1, 2)
  one-axis: axis is not None and axis.size != 1
  axis-in-range: not -input.ndim <= given < input.ndim - 1 or given == -1
  one-length: dft_length is not None and dft_length.size != 1
  length-not-negative: dft_length is not None and length < 0
  onesided-input: onesided == 1 and inverse in (0, 1) and input.shape[-1] != 1 + inverse
undefined:
  scalars: any([x is not None and x.ndim for x in (dft_length, axis)])
  other-flag: inverse not in (0, 1) or onesided not in (0, 1)
  no-points: length < 1
  too-costly: length > 2**20
opsets:
  before 20:
    inputs: {axis: null}
    attrs: {axis: {type: int, default: 1, draw: place}}
    let: {given: axis}
    errors: {one-axis: null}
    undefined: {scalars: dft_length is not None and dft_length.ndim}
    examples:
      - {input: [[[[1], [2]], [[3], [5]]]], output: [[[[4, 0], [7, 0]], [[-2, 0], [-3, 0]]]]}
typical:
  frames: {f: 16, n: [512, 400], outer: [1, f], points: n, inner: [], dft_length: None}
  image: {h: 64, w: 33, outer: [2], points: h, inner: [w], dft_length: None}
examples:
  - {input: [[1], [2], [3], [4]], output: [[10, 0], [-2, 2], [-2, 0], [-2, -2]]}
  - {input: [[1], [2]], dft_length: 4, onesided: 1, output: [[3, 0], [1, -2], [-1, 0]]}
  - {input: [[10, 0], [-2, 2], [-2, 0]], inverse: 1, onesided: 1, output: [[1], [2], [3], [4]]}
