# Independent operands would hardly ever be equal, so about half of B is copied from A.
extends: binary
draw:
  unrelated: data(broadcastable(whole))
  copied: A if A.shape == unrelated.shape else reshape(A, [-1])[-1] if A.size else unrelated
inputs:
  B: {shape: null, values: 'where(data(unrelated.shape, "bool"), copied, unrelated) if integer(0, 3) < 3 else unrelated'}
outputs:
  C: {dtype: bool}
