"""Non-maximum suppression, which torch itself lacks. Each step selects one box for every image and class at once."""

import torch
from torch import Tensor

from ..rules import Host
from ..rules.regions import selection
from .base import TorchBase


class SuppressionKernels(TorchBase):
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
        wanted = selection(boxes.shape, scores.shape, max_output_boxes_per_class, iou_threshold, score_threshold)
        values, order = scores.sort(dim=-1, descending=True, stable=True)
        images = torch.arange(len(boxes), device=boxes.device).view(-1, 1, 1)
        one, other = boxes[images, order].movedim(-1, 0).contiguous().chunk(2)
        if center_point_box:
            one, other = one - other / 2, one + other / 2
        low, high = torch.minimum(one, other), torch.maximum(one, other)
        areas, left = (high - low).prod(0), values >= wanted.score_threshold
        kept = torch.zeros_like(left)
        for _ in range(wanted.most):
            found, best = left.max(-1, keepdim=True)
            if not found.any():
                break
            kept.scatter_(-1, best, found | kept.gather(-1, best))
            at = best.expand(2, -1, -1, -1)
            shared = (high.minimum(high.gather(-1, at)) - low.maximum(low.gather(-1, at))).clamp_(min=0).prod(0)
            left &= ~(kept | (shared / (areas + areas.gather(-1, best) - shared) > wanted.iou_threshold))
        return torch.cat([kept.nonzero()[:, :2], order[kept].unsqueeze(1)], 1)
