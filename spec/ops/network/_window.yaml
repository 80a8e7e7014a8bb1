# What convolution and pooling share. A spec that extends it defines `kernel`, the kernel's extents.
source: ONNX
dtypes: float
let:
  rank: X.ndim - 2
  settings: "[*(strides or []), *(dilations or []), *(pads or [])]"
draw:
  spatial: one_of(1, 2, 2, 3)
  kinds: one_of(spatial, spatial, 1)
  copies: spatial // kinds
  taps: "[extent(min=1, max=1025) if integer(0, 4) == 4 else one_of(2, 3, 1) for _ in range(kinds)] * copies"
  spans: "[(k - 1) * d + 1 for k, d in zip(taps, dilations or [1] * spatial)]"
  mode: one_of("NOTSET", "NOTSET", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER")
attrs:
  auto_pad: {type: string, default: NOTSET, draw: mode if max(taps) < 100 else "NOTSET"}
  dilations: {type: ints, draw: "[one_of(1, 2, 3) for _ in range(kinds)] * copies if flag() else None"}
  kernel_shape: {type: ints, draw: taps}
  pads: {type: ints, draw: margins if auto_pad == "NOTSET" else None}
  strides: {type: ints, draw: "maybe([one_of(1, 2, 3) for _ in range(kinds)] * copies)"}
errors:
  has-a-spatial-axis: rank < 1
  known-auto-pad: auto_pad not in ("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", "")
  kernel-shape: kernel_shape and (len(kernel_shape) != rank or min(kernel_shape) < 1)
  strides: strides and (len(strides) != rank or min(strides) < 1)
  dilations: dilations and (len(dilations) != rank or min(dilations) < 1)
  pads: pads and (len(pads) != 2 * rank or min(pads) < 0)
  pads-or-auto-pad: pads and any(pads) and auto_pad not in ("NOTSET", "")
undefined:
  empty-attribute: auto_pad == "" or [] in (kernel_shape, strides, dilations, pads)
  zero-pads-and-auto-pad: pads and auto_pad != "NOTSET"
  empty-kernel: 0 in kernel
  over-three-axes: rank > 3
  huge-attribute: max([0, *settings]) > 2**20
opsets:
  before 22: {lacks: [bfloat16]}
