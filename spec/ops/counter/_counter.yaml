source: Caffe2
inputs:
  counter: {handle: counter, dtype: int64, values: "integer(0, INT64_MAX)"}
typical:
  epoch: {counter: "integer(1, 1000)"}
