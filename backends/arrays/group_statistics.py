"""Standardising groups of channels, or slices over listed axes."""

import math

from ..rules import Shape
from ..rules import norms as rules
from ..rules.normalisation import EPSILON
from .base import Tensor, widen
from .normalisation import NormalisationKernels


class GroupStatisticsKernels(NormalisationKernels):
    def group_normalization(
        self, x: Tensor, scale: Tensor, bias: Tensor, *, num_groups: int, epsilon: float = EPSILON, stash_type: int = 1
    ) -> Tensor:
        shape = x.data.shape
        shared = rules.channels_per_parameter(
            shape, scale.data.shape, bias.data.shape, num_groups, by_group=self._before(21)
        )
        groups = x.data.reshape(shape[0], num_groups, math.prod(shape[1:]) // num_groups)
        y, _, _ = self._standardise(groups, 2, epsilon)
        column = (shape[1], *[1] * (len(shape) - 2))
        gain, shift = (widen(each.data).repeat(shared).reshape(column) for each in (scale, bias))
        return self._tensor(y.reshape(shape) * gain + shift, x.data.dtype)

    def mean_variance_normalization(
        self, x: Tensor, *, axes: Shape = (0, 2, 3), epsilon: float = rules.DEVIATION_EPSILON
    ) -> Tensor:
        over = rules.statistics_axes(x.data.ndim, axes)
        order = [*(axis for axis in range(x.data.ndim) if axis not in over), *over]
        moved = x.data.transpose(order)
        rows = self._slices_as_rows(moved, x.data.ndim - len(over))
        centred = rows - rows.sum(1, keepdims=True) / rows.shape[1]
        y = self.xp.empty(x.data.shape, x.data.dtype)
        y.transpose(order)[...] = (centred / (self._root_mean_square(centred, 0) + epsilon)).reshape(moved.shape)
        return Tensor(y)
