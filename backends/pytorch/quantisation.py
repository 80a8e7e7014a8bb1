"""Linear quantisation, on plain arithmetic: torch's quantised tensors are deprecated, and lack most forms."""

import torch
from torch import Tensor

from ..rules import quantisation as rules
from ..rules.movement import cast_type
from .base import TorchBase, dtype_name
from .normalisation import widen
from .reduction import limits


class QuantisationKernels(TorchBase):
    def quantize_linear(
        self,
        x: Tensor,
        y_scale: Tensor,
        y_zero_point: Tensor | None = None,
        *,
        axis: int = 1,
        block_size: int = 0,
        output_dtype: int = 0,
        precision: int = 0,
        saturate: int = 1,
    ) -> Tensor:
        scale, zero = _parameters(x, y_scale, y_zero_point, axis, block_size)
        dtype = getattr(torch, rules.quantised_dtype(output_dtype, None if zero is None else dtype_name(zero)))
        working = getattr(torch, cast_type(precision)) if precision else scale.dtype
        if not working.is_floating_point:
            working = torch.float64
        steps = widen((x.to(working) / scale.to(working)).round_())
        if zero is not None:
            steps += zero.to(steps.dtype)
        return steps.clamp_(*limits(dtype)).to(dtype)

    def dequantize_linear(
        self,
        x: Tensor,
        x_scale: Tensor,
        x_zero_point: Tensor | None = None,
        *,
        axis: int = 1,
        block_size: int = 0,
        output_dtype: int = 0,
    ) -> Tensor:
        scale, zero = _parameters(x, x_scale, x_zero_point, axis, block_size)
        dtype = getattr(torch, cast_type(output_dtype)) if output_dtype else scale.dtype
        scale = widen(scale)
        steps = x if zero is None else x.long() - zero.long()
        return (steps.to(scale.dtype) * scale).to(dtype)


def _parameters(
    x: Tensor, scale: Tensor, zero_point: Tensor | None, axis: int, block_size: int
) -> tuple[Tensor, Tensor | None]:
    """The scale and the zero point, ready to broadcast against `x`."""
    zero_shape = None if zero_point is None else zero_point.shape
    layout = rules.granularity(x.shape, scale.shape, zero_shape, axis, block_size)

    def spread(parameter: Tensor) -> Tensor:
        if layout.block_size:
            extent = x.shape[layout.axis]
            repeated = parameter.repeat_interleave(min(layout.block_size, extent), layout.axis)
            return repeated.narrow(layout.axis, 0, extent)
        return parameter.reshape(layout.shape)

    return spread(scale), None if zero_point is None else spread(zero_point)
