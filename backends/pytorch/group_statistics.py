"""Standardising groups of channels, or slices over listed axes."""

import torch
from torch import Tensor

from ..rules import Shape
from ..rules import norms as rules
from ..rules.normalisation import EPSILON
from .base import TorchBase
from .normalisation import widen


class GroupStatisticsKernels(TorchBase):
    def group_normalization(
        self, x: Tensor, scale: Tensor, bias: Tensor, *, num_groups: int, epsilon: float = EPSILON, stash_type: int = 1
    ) -> Tensor:
        shared = rules.channels_per_parameter(x.shape, scale.shape, bias.shape, num_groups, by_group=self._before(21))
        if not x.numel():
            return x.clone()
        if shared > 1:
            scale, bias = scale.repeat_interleave(shared), bias.repeat_interleave(shared)
        return torch.group_norm(x, num_groups, scale, bias, epsilon)

    def mean_variance_normalization(
        self, x: Tensor, *, axes: Shape = (0, 2, 3), epsilon: float = rules.DEVIATION_EPSILON
    ) -> Tensor:
        over, wide = rules.statistics_axes(x.ndim, axes), widen(x)
        if not x.numel():
            return x.clone()
        deviation, mean = torch.std_mean(wide, over, correction=0, keepdim=True)
        return ((wide - mean) / (deviation + epsilon)).to(x.dtype)
