"""Lp norms of windows and planes, and division by the norm of an axis or of neighbouring channels."""

import math

from ..rules import Shape
from ..rules import norms as rules
from ..rules.normalisation import check_channels, statistics_shape
from ..rules.windows import output_shape, sliding
from .base import ArrayBase, Tensor, widen
from .windows import windows


class NormKernels(ArrayBase):
    def lp_normalization(self, x: Tensor, *, axis: int = -1, p: int = 2) -> Tensor:
        axis, wide = rules.norm_axis(x.data.ndim, axis, p), widen(x.data)
        norm = (abs(wide) ** p).sum(axis, keepdims=True) ** (1 / p)
        return self._tensor(wide / self.xp.where(norm == 0, 1, norm), x.data.dtype)

    def lrn(
        self, x: Tensor, *, size: int, alpha: float = rules.LRN_ALPHA, beta: float = 0.75, bias: float = 1.0
    ) -> Tensor:
        before, after = rules.neighbours(x.data.shape, size)
        if not x.data.size:
            return Tensor(x.data.copy())
        planes = widen(x.data).reshape(len(x.data), 1, x.data.shape[1], -1)
        axes = sliding(planes.shape, (before + 1 + after, 1), "NOTSET", (before, 0, after, 0), None, None)
        squares = windows(self.xp, planes * planes, axes, 0).sum((2, 3))
        return self._tensor((planes / (bias + alpha / size * squares) ** beta).reshape(x.data.shape), x.data.dtype)

    def lp_pool(
        self,
        x: Tensor,
        *,
        kernel_shape: Shape,
        auto_pad: str = "NOTSET",
        ceil_mode: int = 0,
        dilations: Shape | None = None,
        p: int = 2,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        rules.check_order(p)
        image = widen(x.data)
        axes = sliding(image.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = output_shape(image.shape[0], image.shape[1], axes)
        if 0 in shape or not image.size:
            return Tensor(self.xp.zeros(shape, x.data.dtype))
        powers = windows(self.xp, abs(image) ** p, axes, 0).sum(tuple(range(2, image.ndim)))
        return self._tensor(powers ** (1 / p), x.data.dtype)

    def global_lp_pool(self, x: Tensor, *, p: int = 2) -> Tensor:
        shape = x.data.shape
        check_channels(shape)
        rules.check_order(p)
        powers = (abs(widen(x.data)) ** p).reshape(*shape[:2], math.prod(shape[2:])).sum(2)
        return self._tensor((powers ** (1 / p)).reshape(statistics_shape(shape, 2)), x.data.dtype)
