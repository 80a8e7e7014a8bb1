"""Pooling. torch pads by itself where it can; otherwise the input is padded first."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Shape
from ..rules import windows as rules
from ..rules.normalisation import check_channels
from ..rules.windows import Axis
from .base import TorchBase
from .normalisation import widen
from .reduction import limits

_MAX = (functional.max_pool1d, functional.max_pool2d, functional.max_pool3d)
_AVERAGE = (functional.avg_pool1d, functional.avg_pool2d, functional.avg_pool3d)


class PoolingKernels(TorchBase):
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
        axes = rules.sliding(x.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = rules.output_shape(x.shape[0], x.shape[1], axes)
        if 0 in shape or not x.numel():
            return x.new_zeros(shape), x.new_zeros(shape, dtype=torch.int64)
        numbers = _numbers(x, storage_order)
        if _pads_natively(axes):
            y, places = _maxima(x, axes, [axis.begin for axis in axes], _overhangs(axes))
        else:
            lowest = limits(x.dtype)[0]
            y, places = _maxima(_padded(x, axes, lowest), axes)
            # The padding ties with a window of lowest values, whose first real element is then the maximum.
            _, first = _maxima(_padded(torch.ones(1, 1, *x.shape[2:], device=x.device), axes, 0), axes)
            places, numbers = torch.where(y == lowest, first, places), _padded(numbers, axes, 0)
        return y, numbers.flatten(2).gather(2, places.flatten(2)).view(shape)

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
        axes = rules.sliding(x.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = rules.output_shape(x.shape[0], x.shape[1], axes)
        if 0 in shape or not x.numel():
            return x.new_zeros(shape)
        # torch never counts what `ceil_mode` adds as padding; ONNX's node tests do.
        counts_alike = not (count_include_pad and _overhangs(axes))
        if counts_alike and _pads_natively(axes) and all(axis.dilation == 1 for axis in axes):
            padding = [axis.begin for axis in axes]
            y: Tensor = _pool(_AVERAGE, x, axes, padding, _overhangs(axes), bool(count_include_pad))
            return y
        means = _means(_padded(widen(x), axes, 0), axes)
        if not count_include_pad:
            means = means / _means(_padded(means.new_ones(1, 1, *x.shape[2:]), axes, 0), axes)
        return means.to(x.dtype)

    def global_average_pool(self, x: Tensor) -> Tensor:
        check_channels(x.shape)
        return x.mean(tuple(range(2, x.ndim)), keepdim=True) if x.ndim > 2 else x.clone()

    def global_max_pool(self, x: Tensor) -> Tensor:
        check_channels(x.shape)
        return x.amax(tuple(range(2, x.ndim)), keepdim=True) if x.ndim > 2 else x.clone()


def _pads_natively(axes: list[Axis]) -> bool:
    """torch wants equal pads of at most half the kernel, and (in three dimensions) a kernel that fits."""
    return all(axis.begin == axis.end <= axis.kernel // 2 and axis.span <= axis.size for axis in axes)


def _overhangs(axes: list[Axis]) -> bool:
    """Whether `ceil_mode` has added a window."""
    return any(axis.after > axis.end for axis in axes)


def _padded(x: Tensor, axes: list[Axis], fill: float) -> Tensor:
    """`x` with as much padding as its windows reach."""
    return functional.pad(x, [side for a in reversed(axes) for side in (a.begin, a.after)], value=fill)


def _pool(natives: Sequence[Callable[..., Any]], x: Tensor, axes: list[Axis], *options: object) -> Any:
    if len(axes) > len(natives):
        raise NotImplementedError("torch pools at most three axes")
    return natives[len(axes) - 1](x, [a.kernel for a in axes], [a.stride for a in axes], *options)


def _maxima(x: Tensor, axes: list[Axis], padding: Shape | int = 0, ceil_mode: bool = False) -> tuple[Tensor, Tensor]:
    """Each window's maximum, and its row-major place within its channel."""
    y, places = _pool(_MAX, x, axes, padding, [axis.dilation for axis in axes], ceil_mode, True)
    return y, places


def _means(x: Tensor, axes: list[Axis]) -> Tensor:
    """The mean of each window of a padded input. torch's average pooling has no dilation."""
    if all(axis.dilation == 1 for axis in axes):
        y: Tensor = _pool(_AVERAGE, x, axes)
        return y
    for index, axis in enumerate(axes, 2):
        x = x.unfold(index, axis.span, axis.stride)[..., :: axis.dilation].mean(-1)
    return x


def _numbers(x: Tensor, storage_order: int) -> Tensor:
    """The index that ONNX gives each element: it counts across batch and channels too."""
    numbers = torch.arange(x.numel(), device=x.device)
    if storage_order:
        return numbers.view(*x.shape[:2], *x.shape[:1:-1]).permute(0, 1, *range(x.ndim - 1, 1, -1))
    return numbers.view(x.shape)
