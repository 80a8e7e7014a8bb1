op: Sum
summary: Add any number of tensors element by element, with broadcasting.
extends: total(sum)
outputs:
  sum:
    accuracy: >-
      sum_bound(terms, magnitudes, exact=integral(*data_0), roundings=terms - 2, total=abs(r)) if terms > 2 else 0
examples:
  - {data_0: [[1, 5], [[20], [40]], 300], sum: [[321, 325], [341, 345]]}
