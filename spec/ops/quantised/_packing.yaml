# Rows of codes along an axis. Each group of codes is one number, and those are laid end to end, low bits first.
source: ONNX
let:
  base: radix if bits is None else 2 ** bits
  digits: group_size if bits is None else 1
  width: len([bit for bit in range(63) if 2 ** bit < base ** digits])
draw:
  outer: extents(max=3) if flag() else [extent()]
  inner: extents(max=3) if flag() else []
  length: extent()
  grouped: flag()
  longest: len([size for size in range(1, 63) if (radix or 256) ** size <= INT64_MAX])
attrs:
  axis: {type: int, default: -1, draw: "one_of(-1 - len(inner), len(outer))"}
  bits: {type: int, draw: "None if grouped else one_of(4, 1, 2, 3, 5, 6, 7, 8)"}
  group_size: {type: int, draw: "one_of(5, 1, 2, 3, ceil_div(longest, 2), longest) if grouped else None"}
  radix: {type: int, draw: "one_of(3, 2, 5, 6, 10, 16, 255, 256) if grouped else None"}
errors:
  axis-in-range: not -X.ndim <= axis < X.ndim
  one-spelling: (radix is None) != (bits is not None) or (group_size is None) != (bits is not None)
  bits-in-range: bits is not None and not 1 <= bits <= 8
  radix-in-range: bits is None and not 2 <= radix <= 256
  group-fits-int64: bits is None and (not 1 <= group_size < 63 or radix ** group_size > INT64_MAX)
typical:
  weights: {n: 16, k: 1024, outer: [n], length: k, inner: "[]"}
  columns: {n: 64, k: 128, outer: "[]", length: k, inner: [n]}
