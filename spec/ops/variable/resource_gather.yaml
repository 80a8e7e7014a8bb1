op: ResourceGather
summary: Return a snapshot of the rows of a variable that indices names. No index may be negative.
extends: rows
outputs:
  gathered: {shape: "[*indices.shape, *variable.shape[1:]]", value: "Gather(variable, indices)"}
typical:
  embedding: {v: 256, d: 64, n: 128, variable: [v, d], indices: "integers([n], 0, v - 1)"}
examples:
  - {variable: [[1, 2], [3, 4]], indices: [[1, 1, 0]], gathered: [[[3, 4], [3, 4], [1, 2]]]}
  - {variable: [1, 2], indices: [-1], error: index-in-range}
