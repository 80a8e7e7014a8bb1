op: ReduceSum
summary: Add up the elements along axes, or along all axes if none is named. A sum of nothing is 0.
extends: over_axes
data: [sparse, odd, cancelling]
outputs:
  reduced:
    accuracy: sum_bound(terms, magnitudes, exact=integral(data), total=abs(r)) if terms > 1 else 0
    undefined: T not in FLOATS and terms > 1 and magnitudes >= highest(T)
examples:
  - {data: [[1, 2], [3, 4]], axes: [-1], keepdims: 0, reduced: [3, 7]}
  - {data: [[1, 2], [3, 4]], noop_with_empty_axes: 1, reduced: [[1, 2], [3, 4]]}
