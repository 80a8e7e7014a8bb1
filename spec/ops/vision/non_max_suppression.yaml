op: NonMaxSuppression
summary: For each image and class, select boxes by falling score, and drop those that overlap a selected one too much.
note: As in ONNX's node tests, the rows come by image, class and score, and of equal scores the earlier box wins.
source: ONNX
dtypes: [float32]
let:
  settings: "[x for x in (max_output_boxes_per_class, iou_threshold, score_threshold) if x is not None]"
  threshold: 0 if iou_threshold is None else iou_threshold.value
  running: any(scores >= (-inf if score_threshold is None else score_threshold.value), axis=[0, 1])
  halves: reshape(along(cast(boxes[:, running], "float64"), -1), [2, 2, len(boxes), sum(running), 1])
  ends: >-
    [halves[0] - halves[1] / 2, halves[0] + halves[1] / 2] if center_point_box
    else [min(halves, axis=0), max(halves, axis=0)]
  exact: all((boxes * 4 % 1 == 0) & (abs(boxes) <= 256))
  give: max(magnitude(boxes), initial=0) / 2**21 if center_point_box and not exact else 0
  # The least and the greatest overlap of each pair that float32 can give.
  overlaps: >-
    [shared / (area + area[:, None, :, 0] - shared) * (1 + side / 2**20)
    for low, high in [ends] for side in ([0] if exact else [-1, 1])
    for area in [prod(maximum(high - low - side * give, 0), axis=0)] for shared in [prod(maximum(
    minimum(high, high[:, :, None, :, 0]) - maximum(low, low[:, :, None, :, 0]) + side * give, 0), axis=0)]]
  doubtful: (overlaps[-1] > threshold) & ~(overlaps[0] > threshold * (1 + 2**-22))
draw:
  pairs: "[extent(narrow=True), extent(max=300), 2]"
  grain: one_of(1, 4, 37.7) if threshold < 1 else 1
  field: one_of(6, 60)
  spots: integers(pairs, -field, field) / grain
  sides: integers(pairs, 0 if grain == 1 else 1, 6 + field // 2) / grain
  turned: integers(pairs, 0, 1) * flag()
inputs:
  boxes:
    values: >-
      reshape(stack([spots, sides] if center_point_box else [spots + sides * turned, spots + sides * (1 - turned)], 2),
      [*pairs[:2], 4])
  scores: {shape: "[pairs[0], extent(narrow=True), pairs[1]]"}
  max_output_boxes_per_class:
    host: true
    optional: true
    dtype: int64
    values: one_of([3], 20, [INT64_MAX if pairs[1] < 70 else 10], [1], 5, None)
  iou_threshold: {host: true, optional: true, values: "one_of([0.5], 0.3, [0.25], [1], None)"}
  score_threshold: {host: true, optional: true, values: "one_of(None, [0.7], -1.1)"}
attrs:
  center_point_box: {type: int, default: 0, draw: "one_of(0, 1)"}
outputs:
  selected_indices: {dtype: int64, shape: "[None, 3]"}
errors:
  boxes-shape: boxes.ndim != 3 or boxes.shape[2] != 4
  scores-shape: scores.ndim != 3 or scores.shape[::2] != boxes.shape[:2]
  scalar-settings: any(x.size > 1 for x in settings)
  threshold-in-range: iou_threshold is not None and any((iou_threshold < 0) | (iou_threshold > 1))
undefined:
  other-settings: any(x.size == 0 or x.ndim > 1 or any(isnan(x)) for x in settings)
  negative-count: max_output_boxes_per_class is not None and max_output_boxes_per_class.value < 0
  other-format: center_point_box not in (0, 1)
  unordered-score: any(isnan(scores))
  score-on-the-threshold: score_threshold is not None and any(scores == score_threshold.value)
  extreme-box: not all((abs(boxes) < 2**40) & ((abs(boxes) > 2**-30) | (boxes == 0)))
  negative-side: center_point_box and any(boxes[:, :, 2:] < 0)
  too-costly: len(boxes) * sum(running) ** 2 > 2**22
  overlap-on-the-threshold: any(doubtful & (coordinates([sum(running)], 0) < coordinates([sum(running), 1], 0)))
typical:
  detector:
    {c: 4, n: 200, pairs: [1, n, 2], scores: [1, c, n], grain: 4, field: 200, max_output_boxes_per_class: [40],
    iou_threshold: [0.5]}
examples:
  - {boxes: &three [[[0, 0, 2, 2], [0, 1, 2, 2], [2, 2, 0, 0.5]]], scores: [[[0.9, 0.7, 0.8]]],
    max_output_boxes_per_class: 3, iou_threshold: 0.5, selected_indices: [[0, 0, 0], [0, 0, 1]]}
  - {boxes: *three, scores: [[[1, 2, 3]]], iou_threshold: 1.5, error: threshold-in-range}
