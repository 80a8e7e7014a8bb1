source: ONNX
attrs:
  blocksize: {type: int, required: true, draw: "extent(min=1, max=17)"}
outputs:
  output: {view: true}
errors:
  rank-four: input.ndim != 4
  positive-blocksize: blocksize <= 0
undefined:
  beyond-memory: blocksize > 1024
