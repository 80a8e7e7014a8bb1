source: Caffe2
note: Every dtype and empty tensors are valid, and a call on which the original aborts raises.
let:
  axis: 1 if order == "NCHW" else 3
attrs:
  order: {type: string, default: NHWC, draw: 'one_of("NHWC", "NCHW")'}
errors:
  known-order: {when: 'order not in ("NHWC", "NCHW")', raises: InvalidArgument}
