op: ResourceGather
summary: Return a snapshot of the rows of a variable that indices names. No index may be negative.
extends: rows
outputs:
  gathered: {shape: "[*indices.shape, *variable.shape[1:]]", value: "Gather(variable, indices)"}
examples:
  - {variable: [[1, 2], [3, 4]], indices: [[1, 1, 0]], gathered: [[[3, 4], [3, 4], [1, 2]]]}
  - {variable: [1, 2], indices: [-1], error: index-in-range}
