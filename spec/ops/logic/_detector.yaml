# Ordinary data would give False throughout, so the value `sought` is mixed in, with either sign.
extends: unary
dtypes: [float, float8]
draw:
  plain: data(extents())
  planted: where(data(plain.shape, "bool"), sought, -sought)
inputs:
  X: {shape: null, values: 'where(data(plain.shape, "bool"), planted, plain) if integer(0, 2) < 2 else plain'}
outputs:
  Y: {dtype: bool}
inplace: null
typical:
  tokens: {X: null, plain: "data([1, s, d])"}
  image: {X: null, plain: "data([2, c, h, h])"}
