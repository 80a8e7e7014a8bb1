op: ReduceLogSumExp
summary: Take the logarithm of the sum of exponentials along axes. Of no elements, that is minus infinity.
extends: reduce
data: [offset]
outputs:
  reduced:
    note: An integer result may be rounded either way.
    accuracy: (coarse + 4 * fine) * (1 + abs(r)) + coarse * log(max(terms, 1)) + sum_factor(terms)
    slack: 1 + abs(r) / 2**52
    undefined: T not in FLOATS and (terms == 0 or max(magnitude(data), initial=0) > highest(T) - 32)
    why_undefined: No integer stands for minus infinity.
examples:
  - {data: [[0, 0], [1000, 1000]], axes: [1], keepdims: 0, reduced: [0.6931, 1000.6931]}
opsets:
  from 28: {dtypes: float}
