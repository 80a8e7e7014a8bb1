"""Lp norms of windows and planes, and division by the norm of an axis or of neighbouring channels."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Shape
from ..rules import norms as rules
from ..rules.normalisation import check_channels
from ..rules.windows import output_shape, sliding
from .base import TorchBase
from .normalisation import widen

_LP_POOL: tuple[Callable[..., Tensor], ...] = (functional.lp_pool1d, functional.lp_pool2d, functional.lp_pool3d)


class NormKernels(TorchBase):
    def lp_normalization(self, x: Tensor, *, axis: int = -1, p: int = 2) -> Tensor:
        """torch's `normalize` is another function: it raises a small norm to an epsilon."""
        norm: Tensor = torch.linalg.vector_norm(widen(x), p, rules.norm_axis(x.ndim, axis, p), keepdim=True)
        return (x / norm.masked_fill(norm == 0, 1)).to(x.dtype)

    def lrn(
        self, x: Tensor, *, size: int, alpha: float = rules.LRN_ALPHA, beta: float = 0.75, bias: float = 1.0
    ) -> Tensor:
        before, after = rules.neighbours(x.shape, size)
        if not x.numel():
            return x.clone()
        if before == after:
            return functional.local_response_norm(x, size, alpha, beta, bias)
        # torch puts the odd neighbour before the channel, and ONNX after it.
        return functional.local_response_norm(x.flip(1), size, alpha, beta, bias).flip(1)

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
        axes = sliding(x.shape, kernel_shape, auto_pad, pads, strides, dilations, ceil_mode)
        shape = output_shape(x.shape[0], x.shape[1], axes)
        if 0 in shape or not x.numel():
            return x.new_zeros(shape)
        # torch's own has no padding or dilation, and keeps the signs of odd powers.
        y = functional.pad(x.abs(), [side for axis in reversed(axes) for side in (axis.begin, axis.after)])
        if len(axes) <= len(_LP_POOL) and all(axis.dilation == 1 for axis in axes):
            kernel, steps = [axis.kernel for axis in axes], [axis.stride for axis in axes]
            return _LP_POOL[len(axes) - 1](y, p, kernel if len(axes) > 1 else kernel[0], steps)
        for index, axis in enumerate(axes, 2):
            y = y.unfold(index, axis.span, axis.stride)[..., :: axis.dilation]
        norms: Tensor = torch.linalg.vector_norm(y, p, tuple(range(x.ndim, y.ndim)))
        return norms

    def global_lp_pool(self, x: Tensor, *, p: int = 2) -> Tensor:
        check_channels(x.shape)
        rules.check_order(p)
        y: Tensor = torch.linalg.vector_norm(x, p, tuple(range(2, x.ndim)), keepdim=True) if x.ndim > 2 else x.abs()
        return y
