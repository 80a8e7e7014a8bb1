"""Pooling."""

import math

import numpy as np

from ..rules import Shape
from ..rules import windows as rules
from ..rules.normalisation import check_channels, statistics_shape
from .base import ArrayBase, Tensor, widen
from .reduction import limits
from .windows import windows


class PoolingKernels(ArrayBase):
    def max_pool(
        self,
        x: Tensor,
        *,
        kernel_shape: Shape,
        auto_pad: str = "NOTSET",
        ceil_mode: int = 0,
        dilations: Shape | None = None,
        pads: Shape | None = None,
        storage_order: int = 0,
        strides: Shape | None = None,
    ) -> tuple[Tensor, Tensor]:
        xp, image = self.xp, widen(x.data)
        axes = rules.sliding(image.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = rules.output_shape(image.shape[0], image.shape[1], axes)
        if 0 in shape or not image.size:
            return Tensor(xp.zeros(shape, x.data.dtype)), Tensor(xp.zeros(shape, np.int64))
        taps = tuple(range(2, image.ndim))
        values = windows(xp, image, axes, limits(image.dtype)[0])
        peaks = values.max(taps, keepdims=True)
        # Padding and lesser values get the last index, so the least one left is the first real maximum.
        numbers, last = xp.arange(image.size, dtype=np.int64), image.size - 1
        indices = xp.where(
            (values == peaks) | (values != values), windows(xp, numbers.reshape(image.shape), axes, last), last
        )
        indices = indices.min(taps)
        if storage_order:
            by_column = numbers.reshape(*image.shape[:2], *image.shape[:1:-1]).transpose(0, 1, *taps[::-1])
            indices = by_column.take(indices)
        return self._tensor(peaks.reshape(shape), x.data.dtype), Tensor(indices)

    def average_pool(
        self,
        x: Tensor,
        *,
        kernel_shape: Shape,
        auto_pad: str = "NOTSET",
        ceil_mode: int = 0,
        count_include_pad: int = 0,
        dilations: Shape | None = None,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        xp, image = self.xp, widen(x.data)
        axes = rules.sliding(image.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = rules.output_shape(image.shape[0], image.shape[1], axes)
        if 0 in shape or not image.size:
            return Tensor(xp.zeros(shape, x.data.dtype))
        taps = tuple(range(2, image.ndim))
        totals = windows(xp, image, axes, 0).sum(taps)
        if count_include_pad:
            # What `ceil_mode` adds counts as padding too, as it does in ONNX's node tests.
            return self._tensor(totals / math.prod(kernel_shape), x.data.dtype)
        counted = xp.ones((1, 1, *image.shape[2:]), image.dtype)
        return self._tensor(totals / windows(xp, counted, axes, 0).sum(taps), x.data.dtype)

    def global_average_pool(self, x: Tensor) -> Tensor:
        shape = x.data.shape
        check_channels(shape)
        count = math.prod(shape[2:])
        means = widen(x.data).reshape(*shape[:2], count).sum(2) / count
        return self._tensor(means.reshape(statistics_shape(shape, 2)), x.data.dtype)

    def global_max_pool(self, x: Tensor) -> Tensor:
        check_channels(x.data.shape)
        return self._tensor(widen(x.data).max(tuple(range(2, x.data.ndim)), keepdims=True), x.data.dtype)
