op: ReduceMean
summary: Average the elements along axes, or along all axes if none is named.
extends: reduce
data: [sparse, offset]
let:
  limit: highest("float32" if T == "float16" else T) / (2 if T in FLOATS else 1)
  remainder: sum(data, axis=over, keepdims=keepdims) % max(terms, 1)
outputs:
  reduced:
    note: An integer mean that is not whole may be rounded either way. A float mean of nothing is NaN or 0.
    accuracy: >-
      sum_bound(sum(data != 0, axis=over, keepdims=keepdims), magnitudes / terms, total=2 * abs(r)) if terms > 1 else
      0
    slack: where(remainder == 0, 0, 1 + abs(r) / 2**52)
    also: "[nan, 0] if terms == 0 and T in FLOATS else []"
    undefined: terms == 0 and T not in FLOATS or terms > 1 and magnitudes >= limit
    why_undefined: No integer is the mean of nothing.
examples:
  - {data: [[1, 2], [3, 6]], axes: [0], reduced: [[2, 4]]}
