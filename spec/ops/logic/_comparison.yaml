# Independent operands would hardly ever be equal or close, so parts of B are copies or neighbours of A.
extends: binary
draw:
  unrelated: data(second_shape)
  copied: A if A.shape == unrelated.shape else reshape(A, [-1])[-1] if A.size else unrelated
  neighbour: >-
    cast(copied * (1 + epsilon(T)), T) if T in FLOATS
    else ~copied if T == "bool" else where(copied & 1, copied - 1, copied + 1)
  related: where(data(unrelated.shape, "bool"), copied, neighbour) if flag() else copied
inputs:
  B:
    shape: null
    values: where(data(unrelated.shape, "bool"), related, unrelated) if integer(0, 3) < 3 else unrelated
outputs:
  C: {dtype: bool}
