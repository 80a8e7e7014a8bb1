op: ReadVariable
summary: Return a snapshot of a variable, which later updates leave alone.
source: TensorFlow
inputs:
  variable: {handle: variable, shape: extents()}
outputs:
  snapshot: {value: variable}
typical:
  weights: {m: 64, n: 256, variable: [m, n]}
examples:
  - {variable: [1, 2], snapshot: [1, 2]}
