op: Reshape
summary: Give the same elements another shape. A -1 is inferred; a 0 copies the input's extent unless allowzero is set.
source: ONNX
dtypes: [any, small]
let:
  copied: "[data.shape[i] if n == 0 and not allowzero else n for i, n in enumerate(shape.values)]"
  known: prod(n for n in copied if n != -1)
draw:
  factors: extents(max=6)
  wanted: "regrouped([factors[i] for i in permutation(len(factors)) if factors[i] != 1 or flag()] + [1] * flag())"
  kept: "[data.shape[i:i + 1] == (n,) for i, n in enumerate(wanted)]"
  written: "[0 if keep and not allowzero and flag() else n for n, keep in zip(wanted, kept)]"
  inferable: "[i for i in range(len(wanted)) if 0 not in without(wanted, i)]"
inputs:
  data: {shape: regrouped(factors)}
  shape:
    host: true
    dtype: int64
    values: replace(written, one_of(*inferable), -1) if inferable and flag() else written
attrs:
  allowzero: {type: int, default: 0, draw: "int(flag() or any(n == 0 and not keep for n, keep in zip(wanted, kept)))"}
outputs:
  reshaped: {view: true, shape: "[data.size // known if n == -1 else n for n in copied]"}
errors:
  at-least-minus-one: any(shape < -1)
  one-inferred: sum(shape == -1) > 1
  extent-to-copy: allowzero == 0 and 0 in shape.values[data.ndim:]
  zero-beside-inferred: allowzero == 1 and 0 in shape.values and -1 in shape.values
  same-size: allowzero in (0, 1) and (data.size % max(known, 1) != 0 if -1 in copied else data.size != known)
undefined:
  flat-shape: shape.ndim != 1
  boolean-flag: allowzero not in (0, 1)
  copied-zero-beside-inferred: -1 in copied and known == 0
laws:
  reshape-undoes-it: Reshape(reshaped, data.shape, allowzero=1) == data
ours: {zero-beside-inferred: false}
typical:
  heads: {s: 64, h: 12, d: 64, data: [1, s, h * d], shape: "one_of([1, s, h, d], [0, -1, h, d], [-1, d])", allowzero: 0}
examples:
  - {data: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], shape: [0, -1], reshaped: [[1, 2, 3, 4], [5, 6, 7, 8]]}
  - {data: {shape: [2, 0]}, shape: [0, 3], allowzero: 1, reshaped: {shape: [0, 3]}}
  - {data: {shape: [2, 0]}, shape: [0, -1], allowzero: 1, error: zero-beside-inferred}
opsets:
  before 14:
    attrs: {allowzero: null}
    draw:
      # An extent of 0 can only be copied, so all up to the last one stay in their places.
      head: max([i + 1 for i, n in enumerate(data.shape) if n == 0], default=0)
      wanted: "[*data.shape[:head], *regrouped([*data.shape[head:], *[1] * flag()])]"
    errors: {zero-beside-inferred: null}
    laws:
      reshape-undoes-it: {holds: "Reshape(reshaped, data.shape) == data", when: data.size > 0}
    ours: {zero-beside-inferred: null}
