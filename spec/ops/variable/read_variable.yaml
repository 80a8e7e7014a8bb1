op: ReadVariable
summary: Return a snapshot of a variable, which later updates leave alone.
source: TensorFlow
inputs:
  variable: {handle: variable, shape: extents()}
outputs:
  snapshot: {value: variable}
examples:
  - {variable: [1, 2], snapshot: [1, 2]}
