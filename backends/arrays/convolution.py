"""Convolutions, as one matrix product for each group."""

import math

from ..rules import Shape
from ..rules import windows as rules
from .base import Array, ArrayBase, Tensor, widen
from .windows import overlap_add, windows


class ConvolutionKernels(ArrayBase):
    def conv(
        self,
        x: Tensor,
        w: Tensor,
        bias: Tensor | None = None,
        *,
        auto_pad: str = "NOTSET",
        dilations: Shape | None = None,
        group: int = 1,
        kernel_shape: Shape | None = None,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        image, weights = widen(x.data), widen(w.data)
        maps = rules.feature_maps(image.shape, weights.shape, _shape(bias), group, kernel_shape, transposed=False)
        axes = rules.sliding(image.shape, weights.shape[2:], auto_pad, pads, strides, dilations)
        shape = rules.output_shape(len(image), maps, axes)
        if 0 in shape or not weights.size:
            y = self.xp.zeros(shape, image.dtype)
        else:
            patches = windows(self.xp, image, axes, 0).reshape(len(image), group, -1, math.prod(shape[2:]))
            y = (weights.reshape(group, maps // group, -1) @ patches).reshape(shape)
        return self._tensor(_biased(y, bias), x.data.dtype)

    def conv_transpose(
        self,
        x: Tensor,
        w: Tensor,
        bias: Tensor | None = None,
        *,
        auto_pad: str = "NOTSET",
        dilations: Shape | None = None,
        group: int = 1,
        kernel_shape: Shape | None = None,
        output_padding: Shape | None = None,
        output_shape: Shape | None = None,
        pads: Shape | None = None,
        strides: Shape | None = None,
    ) -> Tensor:
        image, weights = widen(x.data), widen(w.data)
        maps = rules.feature_maps(image.shape, weights.shape, _shape(bias), group, kernel_shape, transposed=True)
        axes = rules.spreading(
            image.shape, weights.shape[2:], auto_pad, pads, strides, dilations, output_padding, output_shape
        )
        y = self.xp.zeros(rules.output_shape(len(image), maps, axes), image.dtype)
        if y.size and image.size:
            depth = len(weights) // group
            terms = weights.reshape(group, depth, -1).swapaxes(1, 2) @ image.reshape(len(image), group, depth, -1)
            terms = terms.reshape(len(image), maps, *weights.shape[2:], *image.shape[2:])
            for axis in axes:
                terms = overlap_add(self.xp, terms, axis, len(axes))
            source, target = rules.cropping(axes)
            y[target] = terms[source]
        return self._tensor(_biased(y, bias), x.data.dtype)


def _shape(bias: Tensor | None) -> Shape | None:
    return None if bias is None else tuple(bias.data.shape)


def _biased(y: Array, bias: Tensor | None) -> Array:
    if bias is not None:
        y += widen(bias.data).reshape(y.shape[1:2] + (1,) * (y.ndim - 2))
    return y
