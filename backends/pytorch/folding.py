"""Operators that put the contents of windows back into an image."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Host, Shape
from ..rules import folding as rules
from ..rules.windows import Axis
from .base import TorchBase
from .indexing import bounds

_UNIT = Axis(size=1, kernel=1, stride=1, dilation=1, begin=0, end=0, out=1)


class FoldingKernels(TorchBase):
    def col2_im(
        self,
        x: Tensor,
        image_shape: Host,
        block_shape: Host,
        *,
        dilations: Shape | None = None,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        """torch folds two axes, of a tensor with channels. Any other number are folded one by one."""
        channels, axes = rules.folding(x.shape, image_shape, block_shape, dilations, pads, strides)
        if not x.numel():
            return x.new_zeros(len(x), channels, *[axis.out for axis in axes])
        if len(axes) == 2:
            return _fold(x, *axes)
        terms = x.reshape(len(x), channels, *[axis.kernel for axis in axes], *[axis.size for axis in axes])
        for axis in axes:
            terms = terms.movedim((2, -len(axes)), (-2, -1))
            terms = _fold(terms.reshape(1, -1, axis.size), _UNIT, axis).reshape(*terms.shape[:-2], axis.out)
        return terms

    def max_unpool(
        self,
        x: Tensor,
        indices: Tensor,
        output_shape: Host | None = None,
        *,
        kernel_shape: Shape,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        """torch's indices count within a plane, so the whole tensor is given as one. It takes no empty plane."""
        shape = rules.unpooled(x.shape, indices.shape, output_shape, kernel_shape, pads, strides)
        rules.check_places(bounds(indices), math.prod(shape))
        if not x.numel():
            return x.new_zeros(shape)
        plane = (1, 1, -1)
        result: Tensor = torch.ops.aten.max_unpool2d(x.reshape(plane), indices.reshape(plane), (1, math.prod(shape)))
        return result.view(shape)


def _fold(x: Tensor, *axes: Axis) -> Tensor:
    """torch pads both sides of an axis alike, so what one side has more is cut off afterwards."""
    pads = [min(axis.begin, axis.end) for axis in axes]
    sides = list(zip(axes, pads, strict=True))
    image = functional.fold(
        x,
        tuple(axis.begin + axis.out + axis.end - 2 * pad for axis, pad in sides),
        tuple(axis.kernel for axis in axes),
        tuple(axis.dilation for axis in axes),
        tuple(pads),
        tuple(axis.stride for axis in axes),
    )
    rows, columns = (slice(axis.begin - pad, axis.begin - pad + axis.out) for axis, pad in sides)
    return image[..., rows, columns]
