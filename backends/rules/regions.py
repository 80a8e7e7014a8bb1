"""The operands of the operators on boxes in an image."""

from typing import NamedTuple

from . import Host, Shape, require


def roi_align_shape(
    x: Shape, rois: Shape, batch_indices: Shape, mode: str, height: int, width: int, sampling_ratio: int
) -> Shape:
    require(len(x) == 4, "X must have four axes")
    require(len(rois) == 2 and rois[1] == 4, "rois must have a row of four for each region")
    require(batch_indices == rois[:1], "batch_indices must have an index for each region")
    require(mode in ("avg", "max"), "mode must be avg or max")
    require(min(height, width, sampling_ratio) >= 0, "the output's extents and sampling_ratio must not be negative")
    return (rois[0], x[1], height, width)


def is_half_pixel(transformation: str | None, *, default: bool) -> bool:
    known = transformation in (None, "half_pixel", "output_half_pixel")
    require(known, "coordinate_transformation_mode must be half_pixel or output_half_pixel")
    return default if transformation is None else transformation == "half_pixel"


def roi_pool_shape(x: Shape, rois: Shape, pooled_shape: Shape) -> Shape:
    require(len(x) == 4, "X must have four axes")
    require(len(rois) == 2 and rois[1] == 5, "rois must have a row of five for each region")
    require(len(pooled_shape) == 2 and min(pooled_shape) >= 0, "pooled_shape must be a height and a width")
    return (rois[0], x[1], *pooled_shape)


class Selection(NamedTuple):
    """What NonMaxSuppression keeps of each class in each image."""

    most: int
    iou_threshold: float
    score_threshold: float


def selection(
    boxes: Shape, scores: Shape, most: Host | None, iou_threshold: Host | None, score_threshold: Host | None
) -> Selection:
    require(len(boxes) == 3 and boxes[2] == 4, "boxes must have a row of four for each box of each image")
    require(len(scores) == 3 and scores[::2] == boxes[:2], "scores must have a value for each image, class and box")
    overlap = _scalar(iou_threshold, 0)
    require(0 <= overlap <= 1, "iou_threshold must lie between 0 and 1")
    return Selection(min(int(_scalar(most, 0)), boxes[1]), overlap, _scalar(score_threshold, float("-inf")))


def _scalar(value: Host | None, default: float) -> float:
    require(value is None or value.size <= 1, "the count and the thresholds must be scalars")
    return default if value is None or not value.size else float(value.item())
