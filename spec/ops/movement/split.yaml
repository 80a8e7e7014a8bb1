op: Split
summary: Cut a tensor along an axis, into the sizes in split or into num_outputs equal parts, the last maybe shorter.
source: ONNX
let:
  length: input.shape[axis]
  part: ceil_div(length, num_outputs)
  last: length - part * (num_outputs - 1)
  sizes: "split.values if num_outputs is None else [part] * (num_outputs - 1) + [last]"
draw:
  others: extents(max=7)
  size: extent() if num_outputs else 0
  total: size * num_outputs - integer(0, max(0, min(size, num_outputs) - 1)) if num_outputs else sum(split)
inputs:
  input: {shape: "insert(others, axis, total)"}
  split:
    host: true
    optional: true
    dtype: int64
    values: "None if num_outputs else [extent() for _ in range(count())]"
attrs:
  axis: {type: int, default: 0, draw: axis(len(others) + 1)}
  num_outputs: {type: int, draw: count() if flag() else None}
outputs:
  outputs: {variadic: true, view: true, shape: "[replace(input.shape, axis, size) for size in sizes]"}
errors:
  axis-in-range: not -input.ndim <= axis < input.ndim
  split-or-num-outputs: (split is None) == (num_outputs is None)
  has-outputs: num_outputs <= 0 if split is None else split.size == 0
  not-negative: split is not None and any(split < 0)
  sums-to-extent: split is not None and sum(split.values) != length
undefined:
  flat-split: split is not None and split.ndim != 1
  nothing-for-the-last-part: split is None and length > 0 and last <= 0
  beyond-memory: split is None and num_outputs > 1024
laws:
  concat-undoes-it: Concat(outputs, axis=axis) == input
typical:
  projections:
    {s: 16, d: [768, 64], e: [128, 64], others: "one_of([2, s], [s])", axis: "one_of(-1, len(others))", size: d,
    num_outputs: "one_of(None, None, 3, 2)", split: "None if num_outputs else one_of([d, e, e], [d, e])"}
  channels: {c: 58, h: 8, others: [2, h, h], axis: 1, size: c, split: "None if num_outputs else [c, h]"}
examples:
  - {input: [1, 2, 3, 4, 5, 6, 7], num_outputs: 3, outputs: [[1, 2, 3], [4, 5, 6], [7]]}
  - &sizes {input: [1, 2, 3], split: [1, 0, 2], outputs: [[1], [], [2, 3]]}
  - {input: [1, 2], split: [1, 1], num_outputs: 2, error: split-or-num-outputs}
opsets:
  before 18:
    summary: Cut a tensor along an axis, into the sizes in split or into num_outputs equal parts.
    draw:
      total: size * num_outputs if num_outputs else sum(split)
    attrs:
      num_outputs: {note: No attribute in ONNX but the number of the node's outputs. It is given only without split.}
    errors:
      split-or-num-outputs: null
      has-outputs: split is not None and split.size == 0
      divisible: split is None and 0 < (num_outputs or 0) <= 1024 and length % num_outputs != 0
    undefined:
      no-such-node: (num_outputs or 0) <= 0 if split is None else num_outputs is not None
      nothing-for-the-last-part: null
      beyond-memory: split is None and (num_outputs or 0) > 1024
    examples:
      - {input: [1, 2, 3, 4], num_outputs: 2, outputs: [[1, 2], [3, 4]]}
      - *sizes
      - {input: [1, 2, 3], num_outputs: 2, error: divisible}
