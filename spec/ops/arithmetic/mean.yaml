op: Mean
summary: Average any number of tensors element by element, with broadcasting.
extends: total(mean)
outputs:
  mean:
    accuracy: sum_bound(terms, magnitudes / terms, roundings=terms - 1, total=2 * abs(r)) if terms > 1 else 0
    undefined: terms > 1 and magnitudes * (1 + terms * eps) > highest(T)
examples:
  - {data_0: [[1, 4], [[2], [5]], 3], mean: [[2, 3], [3, 4]]}
