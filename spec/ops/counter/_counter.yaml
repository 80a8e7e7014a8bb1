source: Caffe2
inputs:
  counter: {handle: counter, dtype: int64, values: "integer(0, INT64_MAX)"}
