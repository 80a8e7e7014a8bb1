"""Convolutions."""

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Shape
from ..rules import windows as rules
from ..rules.windows import Axis
from .base import TorchBase


class ConvolutionKernels(TorchBase):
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
        maps = rules.feature_maps(x.shape, w.shape, _shape(bias), group, kernel_shape, transposed=False)
        axes = rules.sliding(x.shape, w.shape[2:], auto_pad, pads, strides, dilations)
        shape = rules.output_shape(x.shape[0], maps, axes)
        if 0 in shape or not x.numel():
            return _only_bias(x, bias, shape)
        if any(axis.begin != axis.end for axis in axes):
            x = functional.pad(x, [side for axis in reversed(axes) for side in (axis.begin, axis.end)])
            axes = [axis._replace(begin=0, end=0) for axis in axes]
        return _convolve(x, w, bias, group, axes, transposed=False)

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
        maps = rules.feature_maps(x.shape, w.shape, _shape(bias), group, kernel_shape, transposed=True)
        axes = rules.spreading(x.shape, w.shape[2:], auto_pad, pads, strides, dilations, output_padding, output_shape)
        shape = rules.output_shape(x.shape[0], maps, axes)
        if 0 in shape or not x.numel():
            return _only_bias(x, bias, shape)
        if all(0 <= axis.begin - axis.end < axis.stride for axis in axes):
            return _convolve(x, w, bias, group, axes, transposed=True)
        whole = _convolve(x, w, bias, group, [a._replace(begin=0, end=0) for a in axes], transposed=True)
        source, target = rules.cropping(axes)
        y = _only_bias(x, bias, shape)
        y[target] = whole[source]
        return y


def _shape(bias: Tensor | None) -> Shape | None:
    return None if bias is None else bias.shape


def _only_bias(x: Tensor, bias: Tensor | None, shape: Shape) -> Tensor:
    """The output wherever no input reaches it."""
    y = x.new_zeros(shape)
    return y if bias is None else y.add_(bias[(..., *[None] * (x.ndim - 2))])


def _convolve(x: Tensor, w: Tensor, bias: Tensor | None, group: int, axes: list[Axis], *, transposed: bool) -> Tensor:
    """The operator behind all of torch's convolutions. It takes the TF32 switch as an argument.

    The public functions read that switch from a global, which cannot be changed for one thread alone.
    """
    if len(axes) > 3:
        raise NotImplementedError("torch convolves at most three axes")
    return torch._convolution(
        x,
        w,
        bias,
        stride=[axis.stride for axis in axes],
        padding=[axis.begin for axis in axes],
        dilation=[axis.dilation for axis in axes],
        transposed=transposed,
        output_padding=[axis.begin - axis.end for axis in axes],
        groups=group,
        benchmark=False,
        deterministic=False,
        cudnn_enabled=True,
        allow_tf32=False,
    )
