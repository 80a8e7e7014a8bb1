"""Non-maximum suppression. Each step selects one box for every image and class at once."""

import numpy as np

from ..rules import Host
from ..rules.regions import selection
from .base import ArrayBase, Tensor


class SuppressionKernels(ArrayBase):
    def non_max_suppression(
        self,
        boxes: Tensor,
        scores: Tensor,
        max_output_boxes_per_class: Host | None = None,
        iou_threshold: Host | None = None,
        score_threshold: Host | None = None,
        *,
        center_point_box: int = 0,
    ) -> Tensor:
        xp, values = self.xp, scores.data
        wanted = selection(boxes.data.shape, values.shape, max_output_boxes_per_class, iou_threshold, score_threshold)
        order = xp.argsort(-values, -1, kind="stable")
        images, classes = xp.arange(len(values))[:, None, None], xp.arange(values.shape[1])[:, None]
        ranked = xp.moveaxis(boxes.data[images, order], -1, 0).copy()
        one, other = ranked[:2], ranked[2:]
        if center_point_box:
            one, other = one - other / 2, one + other / 2
        low, high = xp.minimum(one, other), xp.maximum(one, other)
        areas, ranks = (high - low).prod(0), xp.arange(values.shape[2])
        left, kept = values[images, classes, order] >= wanted.score_threshold, xp.zeros(values.shape, np.bool_)
        for _ in range(wanted.most):
            if not left.any():
                break
            best = left.argmax(-1)[..., None]
            kept |= left & (ranks == best)
            at = (..., images, classes, best)
            shared = xp.maximum(xp.minimum(high, high[at]) - xp.maximum(low, low[at]), 0).prod(0)
            left &= ~(kept | (shared / (areas + areas[at] - shared) > wanted.iou_threshold))
        image, class_, rank = xp.nonzero(kept)
        return self._tensor(xp.stack([image, class_, order[image, class_, rank]], 1), np.int64)
