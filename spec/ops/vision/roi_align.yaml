op: RoiAlign
summary: Divide each box into bins, and take the mean or the maximum of evenly spaced bilinear samples in each.
note: A sample within a pixel of the outermost centres reads the edge, as in ONNX's node tests.
extends: regions
let:
  owners: batch_indices
  bins: "[output_height, output_width]"
  shifted: opset >= 16 and coordinate_transformation_mode == "half_pixel"
  corners: cast(rois, "float64") * spatial_scale - 0.5 * shifted
  steps: (corners[:, 2:] - corners[:, :2]) / bins[::-1]
  counts: full(steps.shape, sampling_ratio) if sampling_ratio else maximum(ceil(steps), 1)
  drift: 4 * fine * (abs(corners[:, 2:]) + abs(corners[:, :2]) + 1)
  unsure: >-
    any((steps * bins[::-1] <= (0 if shifted else 1 - drift) + drift * shifted) | (sampling_ratio == 0)
    & (abs(steps - rint(steps)) <= drift) & ~(dyadic(corners[:, 2:]) & dyadic(corners[:, :2])), axis=1)
  strays: >-
    [abs(corners[:, i, None] + steps[:, i, None] * (coordinates([n], 0) + 0.5) - (size - 1) / 2)
    + (steps * (1 - 1 / counts) / 2 + drift)[:, i, None] > (size + 1) / 2
    for i, n, size in zip((1, 0), bins, X.shape[2:])]
  peak: maximum(greatest, -least)
  noise: peak * ((prod(counts, axis=1) + 8) * fine + 2 * sum(drift, axis=1))[:, None, None, None] + t
  wild: ~(peak * prod(counts, axis=1)[:, None, None, None] < highest("float32" if T == "float16" else T) / 4)
  interpolated: >-
    [max(reshape(RoiAlign(X[b:b + 1], box[None], [0], output_height=output_height * m, output_width=output_width * n,
    sampling_ratio=1, spatial_scale=spatial_scale, coordinate_transformation_mode="half_pixel" if shifted else
    "output_half_pixel"), [X.shape[1], output_height, m, output_width, n]), axis=[2, 4])
    for b, box, (n, m) in zip(owners, rois, cast(counts, "int64"))]
inputs:
  rois: {values: boxes}
  batch_indices: {dtype: int64, values: "integers([regions], 0, len(X) - 1)"}
attrs:
  coordinate_transformation_mode: {type: string, default: half_pixel, draw: 'one_of("half_pixel", "output_half_pixel")'}
  mode: {type: string, default: avg, draw: 'one_of("avg", "avg", "max") if regions <= 64 else "avg"'}
  output_height: {type: int, default: 1, draw: "one_of(1, 2, 7)"}
  output_width: {type: int, default: 1, draw: "one_of(1, 3, 4)"}
  sampling_ratio: {type: int, default: 0, draw: "one_of(0, 2, 3)"}
outputs:
  Y:
    note: >-
      The text's maximum is that of the samples, and the node test's that of their weighted pixels; both are right.
      The standard does not say what a sample far outside the image reads, or what an empty box gives, or without
      half_pixel one below a pixel. Such a bin lies between zero and the plane's extremes, as do those of a box whose
      number of samples depends on a rounding.
    accuracy: noise + coarse * abs(r)
    also: '[stack(interpolated, 0)] if mode == "max" and r.size else []'
    undefined: >-
      unsure[:, None, None, None] | strays[0][:, None, :, None] | strays[1][:, None, None] | wild
    between: >-
      [where(wild, side * inf, end + side * (noise + coarse * peak)) for side, end in ((-1, least), (1, greatest))]
errors:
  rois-shape: rois.ndim != 2 or rois.shape[1] != 4
  one-index-for-each: batch_indices.shape != rois.shape[:1]
  known-mode: mode not in ("avg", "max", "")
  known-transformation: coordinate_transformation_mode not in ("half_pixel", "output_half_pixel", "")
  negative-extent: min(bins) < 0
  negative-ratio: sampling_ratio < 0
undefined:
  empty-attribute: '"" in (mode, coordinate_transformation_mode)'
  too-costly: >-
    max(len(rois) * X.shape[1], 1) * prod(bins) * prod(max(counts, axis=0, initial=sampling_ratio or 1) * 1.0)
    > 2**24
opsets:
  before 22: {lacks: [bfloat16]}
  before 16:
    attrs: {coordinate_transformation_mode: null}
    errors: {known-transformation: null}
typical:
  detector:
    {c: 32, h: 12, w: 40, n: 8, regions: n, spread: 1, X: [2, c, h, w], output_height: 7, output_width: 7,
    spatial_scale: 0.0625, mode: avg, sampling_ratio: "one_of(2, 0)"}
examples:
  - {X: [[[[0, 4], [8, 12]]]], rois: [[0, 0, 2, 2]], batch_indices: [0], output_width: 2, Y: [[[[4, 8]]]],
    coordinate_transformation_mode: half_pixel}
  - {X: [[[[0, 4], [8, 12]]]], rois: [[0, 0, 4, 4]], batch_indices: [0], spatial_scale: 0.25, Y: [[[[6]]]],
    coordinate_transformation_mode: output_half_pixel}
