op: LayerNormalization
summary: Bring each slice from axis on to mean 0 and variance 1, then scale and shift it.
extends: standardise(X, Y)
since: 17
let:
  over: range(axis % X.ndim, X.ndim)
  gain: abs(Scale)
  shift: 0 if B is None else abs(B)
  working: '"bfloat16" if stash_type == 16 else "float32"'
  centred: X - cast(Mean, "float64")
  sigma: 1 / cast(InvStdDev, "float64")
  kept: "[*X.shape[:axis], *[1] * len(over)]"
  no_mean: >-
    (level * terms >= sqrt(highest(working)) / 2) | (0 in X.shape[axis:]) | any(isinf(X), axis=over, keepdims=True)
draw:
  outer: extents(max=4) if flag() else [extent()]
  inner: extents(min=1, max=4) if flag() else [extent()]
inputs:
  X: {shape: "[*outer, *inner]"}
  Scale: {shape: "broadcastable(one_of(inner, inner, X.shape))"}
  B: {optional: true, shape: "maybe(broadcastable(one_of(inner, inner, X.shape)))"}
attrs:
  axis: {type: int, default: -1, draw: "one_of(-len(inner), len(outer))"}
  stash_type: {type: int, default: 1, draw: "one_of(1, 1, 1, 16)", note: 1 is float32 and 16 is bfloat16.}
outputs:
  Mean: {dtype: working, optional: true, shape: kept, accuracy: level * noise + t, undefined: no_mean}
  InvStdDev:
    dtype: working
    optional: true
    shape: kept
    accuracy: r * drift + t
    undefined: no_mean | lost
    why_undefined: The spread of a slice may be lost in the rounding of its mean.
choose_outputs: one_of(None, ["Y"], ["Y", "Mean"], ["Y", "InvStdDev"])
errors:
  axis-in-range: not -X.ndim <= axis < X.ndim
  scale-broadcasts: broadcast(Scale.shape, X.shape) != list(X.shape)
  bias-broadcasts: B is not None and broadcast(B.shape, X.shape) != list(X.shape)
undefined:
  other-stash-type: stash_type not in (1, 16)
typical:
  tokens: &rows
    {s: [32, 1, 8], d: [768, 5120, 2048], outer: "one_of([s], [1, s], [2, s])", inner: [d], Scale: inner,
    B: maybe(inner), stash_type: "one_of(*[1] * 7, 16)"}
  heads: {<<: *rows, s: 256, d: 64}
  image: {<<: *rows, s: 16, d: 16, outer: [2], inner: [d, s, s]}
examples:
  - {X: [[1, 5]], Scale: [2, 3], B: [10, 20], Y: [[8, 23]], Mean: [[3]], InvStdDev: [[0.5]]}
