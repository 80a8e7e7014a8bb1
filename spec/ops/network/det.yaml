op: Det
summary: Take the determinant of each square matrix in the last two axes.
note: >-
  The bound is relative to the product of the lengths of a matrix's rows or columns, which no determinant exceeds. So
  most large matrices are drawn near an orthogonal one, whose determinant reaches it.
source: ONNX
dtypes: float
let:
  order: X.shape[-1]
  working: '"float32" if bits(T) == 16 else T'
  lengths: stack([sqrt(sum(X**2, axis=a)) for a in (-1, -2)], 0)
  greatest: max(prod(lengths, axis=-1), axis=0)
  reach: max(prod(maximum(lengths, 1), axis=-1), axis=0) * (order + 1) ** 2
  logarithms: max(sum(magnitude(log(lengths)), axis=-1), axis=0) + magnitude(log(abs(r)))
  bound: (order**2 + 4) * fine * greatest + (coarse + 2 * fine * logarithms) * abs(r) + t + tiny(working) * reach
  underflows: any((X != 0) & (abs(X) < sqrt(tiny(working))), axis=[-1, -2])
draw:
  n: one_of(2, 3, 4, 1) if flag() else extent(max=140)
  shape: "[*(extents(max=3) if flag() else []), n, n]"
  odd: 2 * coordinates([n, n], 0) + 1
  orthogonal: Cos(odd * along(odd, 1) * 0.7853981633974483 / (n or 1)) * sqrt(2 / (n or 1))
inputs:
  X:
    values: >-
      data(shape) if n <= 4 or integer(0, 3) == 3
      else orthogonal + integers(shape, -999, 999) / (999 * sqrt(n) * max(1, sqrt(n) / 2))
outputs:
  Y:
    shape: X.shape[:-2]
    accuracy: bound
    undefined: ~(reach < highest(working)) | underflows | (abs(r) + bound > highest(T))
    why_undefined: The product of some of a large matrix's pivots may overflow.
errors:
  square: X.ndim < 2 or X.shape[-2] != order
undefined:
  too-costly: order > 2048
opsets:
  before 22: {lacks: [bfloat16]}
typical:
  rotations: {b: 256, n: "one_of(3, 2, 4)", shape: [b, n, n]}
  flow: {c: 48, n: c, shape: [n, n]}
examples:
  - {X: [[[1, 2], [3, 4]], [[0, 2], [-3, 5]]], Y: [-2, 6]}
  - {X: [[0, 0, 2], [3, 0, 0], [1, 4, 0]], Y: 24}
