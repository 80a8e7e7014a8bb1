op: GridSample
summary: Read each image at the points of a grid, whose coordinates run from -1 to 1 and list the last axis first.
note: The cubic coefficient is -0.75, as in ONNX's node tests.
source: ONNX
since: 16
let:
  rank: X.ndim - 2
  modes: '["linear", "nearest", "cubic"] if opset >= 20 else ["bilinear", "nearest", "bicubic"]'
  sides: cast(X.shape[:1:-1], "float64")
  points: cast(grid, "float64")
  places: (points * (sides - align_corners) + sides - 1) / 2
  reflects: padding_mode == "reflection"
  span: ((abs(points) if reflects else minimum(abs(points), 5)) + 1) * sides
  unit: epsilon("float64" if T == "float64" and any(cast(grid, "float32") != points) else "float32")
  drift: where(dyadic(points) & (span < 2**14), 0, 2 * unit * span)
  lost: any(~(abs(points) < 1e30) | (drift > 0.2), axis=-1)[:, None]
  tied: (abs(places % 1 - 0.5) <= drift) & ((drift > 0) | reflects & (abs(points) > 1))
  radius: 2 if "cubic" in mode else 1
  peak: >-
    where(any(abs(places - (sides - 1) / 2) > sides / 2 + radius, axis=-1)[:, None] & (padding_mode == "zeros"), 0,
    GridSample(span_max(where(abs(X) < highest(T) / 8 if T in FLOATS else True, magnitude(X), inf),
    [[coordinates([n], 0)] * 2 for n in X.shape[2:]], [radius] * rank), grid, align_corners=align_corners,
    mode="nearest", padding_mode="reflection" if reflects else "border"))
  noise: >-
    peak * (1.4 if radius == 2 else 1) ** rank
    * (2 * radius * sum(drift, axis=-1)[:, None] + 4 * radius**2 * rank * unit)
  real: GridSample(cast(X, "float64"), grid, align_corners=align_corners, mode=mode, padding_mode=padding_mode)
  grids: >-
    [stack(choice, -1) for choice in either(list(zip(*[
    along(points + where(tied, side / (sides - align_corners), 0), -1) for side in (-0.5, 0.5)])))]
    if mode == "nearest" and any(tied) else
    [where(abs(points) > limit, sign(points) * (sides - 1) / maximum(sides - align_corners, 1), points)
    for limit in (1, 1 - 1e-6)[:1 + any(abs(abs(points) - 1) < 1e-6)]] if radius == 2 and padding_mode == "border"
    else []
draw:
  spatial: one_of(2, 2, 1, 3) if opset >= 20 else 2
  plane: "[*[extent(min=1, max=300, narrow=True), 3][:spatial - 1], extent(min=1, max=4096)]"
  spots: "[len(X), *[3, 2][:spatial - 1], extent(), spatial]"
inputs:
  X: {shape: "[extent(narrow=True), extent(narrow=True), *plane]"}
  grid:
    dtype: float
    values: >-
      integers(spots, -1200, 1200) / 1000 if flag() else integers(spots, -28, 28) / 16 if flag() else data(spots) / 2
attrs:
  align_corners: {type: int, default: 0, draw: "one_of(0, 1)"}
  mode:
    type: string
    default: linear
    draw: '"nearest" if T == "bool" else one_of(*modes)'
  padding_mode: {type: string, default: zeros, draw: 'one_of("zeros", "border", "reflection")'}
outputs:
  Y:
    note: >-
      Coordinates may be computed in float32, so near a tie either neighbour is right. A reflected point may be rounded
      before or after it is reflected. A cubic sample beyond the border may have its point moved there, or its pixels.
    shape: "[*X.shape[:2], *grid.shape[1:-1]]"
    accuracy: 0 if mode == "nearest" or not r.size else noise + coarse * abs(r) + t
    slack: >-
      0 if not r.size else where(abs(r) > 2**24, abs(r) / 2**23, 0) if mode == "nearest"
      else noise + 1 if radius == 2 and padding_mode == "border"
      else maximum(trunc(real + noise) - r, r - trunc(real - noise))
    also: >-
      [GridSample(X, each, align_corners=align_corners, mode=mode, padding_mode=padding_mode) for each in grids]
    undefined: >-
      r.size > 0 and lost | (mode != "nearest" and (isinf(peak) if T in FLOATS
      else radius == 2 and (abs(real - (highest(T) + lowest(T)) / 2) + noise > (highest(T) - lowest(T)) / 2 + 1)))
    why_undefined: >-
      The standard does not say what becomes of a cubic overshoot past an integer type's range, of a point that is not
      finite, or of a neighbour that is not finite and has no weight.
errors:
  has-a-spatial-axis: rank < 1 if opset >= 20 else rank != 2
  same-rank: grid.ndim != X.ndim
  same-batch: len(grid) != len(X)
  one-for-each-axis: grid.shape[-1] != rank
  known-mode: mode not in (*modes, "")
  known-padding-mode: padding_mode not in ("zeros", "border", "reflection", "")
undefined:
  empty-attribute: '"" in (mode, padding_mode)'
  empty-plane: 0 in X.shape[2:]
  other-align-corners: align_corners not in (0, 1)
  interpolated-booleans: T == "bool" and mode != "nearest"
  too-costly: rank > 4 or max(X.shape[2:]) > 2**18
opsets:
  before 22: {lacks: [bfloat16]}
  before 20: {attrs: {mode: {default: bilinear}}}
typical:
  warp:
    {c: [16, 3], h: [12, 8], w: [32, 300], spatial: 2, X: [1, c, h, w], spots: [1, h, w, 2],
    grid: "integers(spots, -1100, 1100) / 1000"}
examples:
  - {X: [[[[0, 4], [8, 12]]]], grid: [[[[0, 0], [0.5, -0.5], [1, 0.5]]]], T: float32, Y: [[[[6, 4, 6]]]]}
  - {X: [[[[1, 2, 3]]]], grid: [[[[-0.5, 0], [2, 0]]]], mode: nearest, align_corners: 1, padding_mode: reflection,
    T: float32, Y: [[[[1, 2]]]]}
