# Pooling over boxes. A spec that extends it defines `owners`, each box's image, `corners`, scaled, and `bins`.
source: ONNX
dtypes: float
let:
  planes: reshape(cast(X, "float64"), [*X.shape[:2], 1, 1, prod(X.shape[2:])])
  least: min(planes, axis=-1, initial=0)[owners]
  greatest: max(planes, axis=-1, initial=0)[owners]
draw:
  regions: extent(max=1100)
  widest: 40 if regions * X.shape[1] <= 16 else 12 if regions * X.shape[1] <= 400 else 3
  limits: cast([X.shape[3], X.shape[2]], "int64")
  grain: one_of(4, 10)
  spread: one_of(1, 8)  # With 8, large boxes in a large image.
  near: integers([regions, 2], 0, grain * limits - 1) // spread
  reach: minimum(near + widest * grain, grain * limits)
  far: integers([regions, 2], (near + 1 + reach) // 2 if spread > 1 else near + 1, reach)
  boxes: (reshape(stack([near, far], 1), [regions, 4]) / grain + one_of(0, 0, 0, -1.5, 2)) / spatial_scale
inputs:
  X:
    shape: >-
      [one_of(1, 3), extent(max=1100), extent(min=1, max=300, narrow=True) + 2 * spread,
      extent(min=1, max=1100) + 2 * (spread - 1)]
attrs:
  spatial_scale: {type: float, default: 1.0, draw: "one_of(1, 0.25, 0.3)"}
outputs:
  Y: {shape: "[len(rois), X.shape[1], *bins]"}
errors:
  four-axes: X.ndim != 4
  rois-shape: rois.ndim != 2
undefined:
  empty-image: len(X) == 0 or 0 in X.shape[2:]
  no-bins: min(bins) < 1
  no-such-image: any((owners < 0) | (owners >= len(X)))
  scale-not-positive: spatial_scale <= 0
  huge-box: not all(abs(corners) < 2**18)
