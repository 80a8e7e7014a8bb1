op: ChannelShuffle
summary: Cut the channels into group equal runs, and interleave those.
note: The channels are axis 1 in NCHW and the last axis in NHWC, at any rank from 2 on.
source: Caffe2
let:
  axis: 1 if order == "NCHW" else -1
inputs:
  x: {shape: "insert([extent(), *extents(one_of(2, 2, 1, 0, 3))], axis, group * extent())"}
attrs:
  group: {type: int, default: 1, draw: extent(min=1)}
  order: {type: string, default: NCHW, draw: 'one_of("NCHW", "NHWC")'}
outputs:
  y: {shape: x.shape}
errors:
  known-order: {when: 'order not in ("NCHW", "NHWC", "nchw", "nhwc")', raises: InvalidArgument}
  positive-group: {when: group <= 0, raises: InvalidArgument}
  divisible: {when: 'x.ndim > 1 and order in ("NCHW", "NHWC") and x.shape[axis] % group != 0', raises: InvalidArgument}
undefined:
  lower-case-order: order in ("nchw", "nhwc")
  has-channels: x.ndim < 2
  beyond-memory: group > 2 ** 22
laws:
  shuffle-undoes-it: ChannelShuffle(y, group=x.shape[axis] // group or 1, order=order) == x
ours:
  positive-group: Caffe2 does not define a group below 1; opconform demands an error.
typical:
  block: {c: 58, h: 14, group: "one_of(2, 3, 4, 8)", x: 'insert([1, h, h], axis, group * c)'}
examples:
  - {x: [[[[1, 2, 3, 4, 5, 6]]]], group: 2, order: NHWC, y: [[[[1, 4, 2, 5, 3, 6]]]]}
