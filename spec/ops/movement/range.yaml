op: Range
summary: Count from start in steps of delta, stopping before limit.
note: Floats are exact where every value is a small multiple of a power of two; otherwise delta may be added repeatedly.
source: ONNX
dtypes: [float32, float64, int16, int32, int64]
let:
  working: T
  span: limit.value - start.value
  quotient: span / delta.value
  length: max(0, int(ceil(quotient)) if T in FLOATS else ceil_div(span, delta.value))
  blur: (abs(start.value) + abs(limit.value)) * epsilon(working)
  exact: any(integral(start * scale, limit * scale, delta * scale) and blur * scale <= 1 for scale in (1, 4, 1024))
draw:
  number: extent() * one_of(1, 1, 1, 1, -1)
  stride: >-
    one_of(1, -1) * (one_of(1, 2, 0.5, 0.375, 0.1, 1 / 3, 1000.7) if T in FLOATS else
    one_of(1, 2, 3, integer(1, max(1, highest(T) // (abs(number) + 1)))))
  distance: >-
    (number - (one_of(0, 0.5) if integral(stride * 8) else 0.5)) * stride if T in FLOATS else
    number * stride - sign(stride).value * integer(0, abs(stride) - 1)
  origin: >-
    one_of(0, integer(-99, 99), integer(-99, 99) / 4, 1 / 3 * (not integral(distance / stride))) if T in FLOATS else
    one_of(0, integer(-9, 9), integer(lowest(T) - min(distance, 0), highest(T) - max(distance, 0)))
inputs:
  start: {host: true, values: origin}
  limit: {host: true, values: origin + distance}
  delta: {host: true, values: stride}
outputs:
  output:
    shape: "[length]"
    accuracy: 0 if exact else sum_bound(length, abs(start) + abs(r - start))
errors:
  one-number-each: max(start.size, limit.size, delta.size) > 1
undefined:
  scalars: start.ndim or limit.ndim or delta.ndim
  no-step: delta.value == 0
  span-overflows: not abs(span) <= highest(working)
  length-depends-on-rounding: T in FLOATS and not exact and abs(span - rint(quotient) * delta.value) <= 4 * blur
typical:
  positions: {n: [2048, 77], number: n, stride: "one_of(1, 1, 2)", origin: "one_of(0, 5)"}
examples:
  - {T: int32, start: 7, limit: 0, delta: -3, output: [7, 4, 1]}
  - {start: 1, limit: 2, delta: 0.25, output: [1, 1.25, 1.5, 1.75]}
  - {start: 1, limit: 0, delta: 1, output: []}
opsets:
  from 27:
    dtypes: [float, int16, int32, int64]
    let:
      working: '"float32" if T in ("float16", "bfloat16") else T'
    attrs:
      stash_type:
        type: int
        default: 1
        draw: one_of(1, 1, 11)
        note: The dtype in which 16-bit floats are counted. 1 is float32 and 11 is float64.
    outputs:
      output: {accuracy: "0 if exact else sum_bound(length, abs(start) + abs(r - start), total=abs(r) / 2)"}
    undefined:
      other-stash-type: working != T and stash_type not in (1, 11)
