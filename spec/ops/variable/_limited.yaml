parameters: [ref]
source: TensorFlow
dtypes: [int32, int64]
inputs:
  ref: {values: "integer(lowest(T), highest(T) - 1)", update: ref.value + 1}
attrs:
  limit:
    type: int
    required: true
    draw: min(highest(T), one_of(ref.value + integer(1, 5), integer(ref.value + 1, highest(T))))
outputs:
  previous: {value: ref}
errors:
  integer-count: {when: 'ref.dtype not in ("int32", "int64")', raises: InvalidArgument}
  scalar: {when: ref.ndim != 0, raises: InvalidArgument}
  limit-fits: {when: not lowest(T) <= limit <= highest(T), raises: InvalidArgument}
  below-limit: {when: ref.value >= limit, raises: OutOfRange}
typical:
  epochs: {ref: "integer(0, 9)", limit: 10}
examples:
  - {ref: 2, limit: 3, previous: 2, after: 3}
  - {ref: 3, limit: 3, error: below-limit}
  - {ref: [0], limit: 3, error: scalar}
