"""Deformable convolution, which torch lacks: sample each tap of each window, then multiply by the weights."""

import functools
import math

import torch
from torch import Tensor

from ..rules import Shape
from ..rules.sampling import deformed_windows, tap_positions
from ..rules.windows import output_shape
from .base import TorchBase
from .sampling import linear_taps, weighted_pixels, widened


class DeformableKernels(TorchBase):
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
        optional = [None if each is None else each.shape for each in (bias, mask)]
        settings = (dilations, group, kernel_shape, offset_group, pads, strides)
        axes = deformed_windows(x.shape, w.shape, offset.shape, optional[0], optional[1], *settings)
        images, shape = widened(x), output_shape(len(x), len(w), axes)
        if 0 in shape or not x.numel():
            y = images.new_zeros(shape)
        else:
            parts, places = len(x) * offset_group, math.prod(shape[2:])
            positions = widened(offset).reshape(parts, -1, len(axes), places) + self.from_numpy(tap_positions(axes))
            taps = [linear_taps(each) for each in positions.unbind(2)]
            batch = torch.arange(parts, device=x.device).view(-1, 1, 1)
            samples = functools.reduce(torch.add, weighted_pixels(images.reshape(parts, -1, *x.shape[2:]), batch, taps))
            if mask is not None:
                samples *= mask.reshape(parts, -1, places, 1)
            columns = samples.movedim(-1, 1).reshape(len(x), group, -1, places)
            y = (widened(w).reshape(group, len(w) // group, -1) @ columns).reshape(shape)
        if bias is not None:
            y += bias.reshape(len(w), *[1] * len(axes))
        return y.to(x.dtype)
