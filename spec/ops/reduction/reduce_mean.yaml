op: ReduceMean
summary: Average the elements along axes, or along all axes if none is named.
extends: reduce
data: [sparse, offset]
let:
  limit: highest("float32" if T == "float16" else T) / (2 if T in FLOATS else 1)
  remainder: sum(data, axis=over, keepdims=keepdims) % max(terms, 1)
outputs:
  reduced:
    note: An integer mean that is not whole may be rounded either way.
    accuracy: sum_bound(sum(data != 0, axis=over, keepdims=keepdims), magnitudes / terms, total=2 * abs(r)) if terms > 1 else 0
    slack: where(remainder == 0, 0, 1 + abs(r) / 2**52)
    undefined: terms == 0 or terms > 1 and magnitudes >= limit
examples:
  - {data: [[1, 2], [3, 6]], axes: [0], reduced: [[2, 4]]}
