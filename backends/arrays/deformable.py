"""Deformable convolution: sample each tap of each window, then one matrix product for each group."""

import functools
import math
import operator

import numpy as np

from ..rules import Shape
from ..rules.sampling import deformed_windows, tap_positions
from ..rules.windows import output_shape
from .base import ArrayBase, Tensor, widen
from .sampling import linear_taps, weighted_pixels


class DeformableKernels(ArrayBase):
    def deform_conv(
        self,
        x: Tensor,
        w: Tensor,
        offset: Tensor,
        bias: Tensor | None = None,
        mask: Tensor | None = None,
        *,
        dilations: Shape | None = None,
        group: int = 1,
        kernel_shape: Shape | None = None,
        offset_group: int = 1,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        xp, images, weights = self.xp, widen(x.data), widen(w.data)
        optional = [None if each is None else each.data.shape for each in (bias, mask)]
        settings = (dilations, group, kernel_shape, offset_group, pads, strides)
        axes = deformed_windows(images.shape, weights.shape, offset.data.shape, optional[0], optional[1], *settings)
        shape = output_shape(len(images), len(weights), axes)
        if 0 in shape or not images.size:
            y = xp.zeros(shape, images.dtype)
        else:
            parts, places = len(images) * offset_group, math.prod(shape[2:])
            moves = offset.data.astype(np.float64).reshape(parts, -1, len(axes), places)
            positions = moves + xp.asarray(tap_positions(axes))
            taps = [linear_taps(xp, positions[:, :, place]) for place in range(len(axes))]
            planes, batch = images.reshape(parts, -1, *images.shape[2:]), xp.arange(parts)[:, None, None]
            samples = functools.reduce(operator.iadd, weighted_pixels(xp, planes, batch, taps))
            if mask is not None:
                samples *= widen(mask.data).reshape(parts, -1, places, 1)
            columns = xp.moveaxis(samples, -1, 1).reshape(len(images), group, -1, places)
            y = (weights.reshape(group, len(weights) // group, -1) @ columns).reshape(shape)
        if bias is not None:
            y += widen(bias.data).reshape(len(weights), *[1] * len(axes))
        return self._tensor(y, x.data.dtype)
