op: Not
summary: Turn true into false and false into true.
extends: unary
dtypes: bool
laws:
  undoes-itself: Not(Y) == X
examples:
  - {X: [true, false], Y: [false, true]}
