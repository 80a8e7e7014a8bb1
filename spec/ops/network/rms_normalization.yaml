op: RMSNormalization
summary: Divide each slice from axis on by its root mean square, then scale it.
source: ONNX
since: 23
dtypes: float
data: [offset]
let:
  over: range(axis % X.ndim, X.ndim)
  terms: max(1, prod(X.shape[axis:]))
  stash: '"float16" if stash_type == 10 else "bfloat16" if stash_type == 16 else "float32"'
  working: T if stash_type == 11 and T == "float64" else stash
  squares: sum(magnitude(X) ** 2, axis=over, keepdims=True)
  rms: sqrt(squares / terms + epsilon)
  noise: 4 * epsilon(working) + max(sqrt(terms), terms / 6) * min(epsilon(working), epsilon("float32"))
  relative: noise + 2 * max(eps, epsilon(T))
draw:
  outer: extents(max=4) if flag() else [extent()]
  inner: extents(min=1, max=4) if flag() else [extent()]
inputs:
  X: {shape: "[*outer, *inner]"}
  scale: {dtype: float, shape: broadcastable(inner)}
attrs:
  axis: {type: int, default: -1, draw: "one_of(-len(inner), len(outer))"}
  epsilon: {type: float, default: 1.0e-5, draw: "one_of(1e-5, 1e-5, 1e-2, 1e-12, 2)"}
  stash_type: {type: int, default: 1, draw: "one_of(1, 1, 1, 1, 11, 10, 16)", note: The code of a float type.}
outputs:
  Y:
    dtype: scale.dtype
    shape: X.shape
    accuracy: abs(r) * relative + abs(scale) * (max(t, tiny(T)) + tiny(working) * (1 + 1 / rms)) + t
    undefined: >-
      isinf(scale) | (squares >= highest(working) / 2) | (rms**2 < tiny(working))
      | (isinf(r) & isfinite(magnitude(X) / rms * (1 - relative) * magnitude(scale)))
    why_undefined: The mean square plus epsilon may be too small for the dtype that stash_type names.
errors:
  axis-in-range: not -X.ndim <= axis < X.ndim
  scale-broadcasts: broadcast(scale.shape, X.shape) != list(X.shape)
undefined:
  scale-varies-between-slices: prod(scale.shape[:-len(over)]) != 1
  negative-epsilon: epsilon < 0
  other-stash-type: stash_type not in (1, 10, 11, 16)
typical:
  tokens: &rows
    {s: [32, 1, 8], d: [768, 5120, 2048], outer: "one_of([s], [1, s], [2, s])", inner: [d], scale: inner,
    stash_type: "one_of(*[1] * 7, 11)"}
  heads: {<<: *rows, s: 16, d: [128, 64], outer: [2, 8, s]}
examples:
  - {X: [[1, -7]], scale: [10, 5], Y: [[2, -7]]}
