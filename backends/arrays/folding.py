"""Operators that put the contents of windows back into an image."""

import math

from ..rules import Host, Shape
from ..rules import folding as rules
from .base import ArrayBase, Tensor, widen
from .indexing import bounds
from .windows import overlap_add


class FoldingKernels(ArrayBase):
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
        channels, axes = rules.folding(x.data.shape, image_shape, block_shape, dilations, pads, strides)
        terms = widen(x.data).reshape(len(x.data), channels, *[a.kernel for a in axes], *[a.size for a in axes])
        for axis in axes:
            terms = overlap_add(self.xp, terms, axis, len(axes))[..., axis.begin : axis.begin + axis.out]
        return Tensor(terms.astype(x.data.dtype))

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
        shape = rules.unpooled(x.data.shape, indices.data.shape, output_shape, kernel_shape, pads, strides)
        rules.check_places(bounds(indices.data), math.prod(shape))
        result = self.xp.zeros(math.prod(shape), x.data.dtype)
        result[indices.data.ravel()] = x.data.ravel()
        return Tensor(result.reshape(shape))
