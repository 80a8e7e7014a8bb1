"""Linear quantisation, on plain arithmetic: torch's quantised tensors are deprecated, and lack most forms."""

import torch
from torch import Tensor

from ..rules import quantisation as rules
from ..rules.dtypes import FLOAT8, RANGES
from ..rules.movement import cast_type
from .base import TorchBase, dtype_name, torch_dtype
from .casting import converted
from .normalisation import widen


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
        name = rules.quantised_dtype(output_dtype, None if y_zero_point is None else dtype_name(y_zero_point))
        working = torch_dtype(cast_type(precision)) if precision else scale.dtype
        if not working.is_floating_point:
            working = torch.float64
        quotient = x.to(working) / scale.to(working)
        steps = widen(quotient if name in FLOAT8 else quotient.round_())
        if zero is not None:
            steps += zero.to(steps.dtype)
        if name in FLOAT8:
            return converted(steps, name, saturate, fnuz_keeps_infinity=self._before(24))
        return steps.clamp_(*RANGES[name]).to(torch_dtype(name))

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
        dtype = torch_dtype(cast_type(output_dtype)) if output_dtype else scale.dtype
        scale, steps = widen(scale), x
        if zero is not None:
            steps = x.float() - zero if x.is_floating_point() else x.long() - zero.long()
        return (steps.to(scale.dtype) * scale).to(dtype)


def _parameters(
    x: Tensor, scale: Tensor, zero_point: Tensor | None, axis: int, block_size: int
) -> tuple[Tensor, Tensor | None]:
    """The scale and the zero point, ready to broadcast against `x`. The 8-bit floats come as float32."""
    zero_shape = None if zero_point is None else zero_point.shape
    layout = rules.granularity(x.shape, scale.shape, zero_shape, axis, block_size)

    def spread(parameter: Tensor) -> Tensor:
        if parameter.is_floating_point() and parameter.itemsize == 1:
            parameter = parameter.float()
        if layout.block_size:
            extent = x.shape[layout.axis]
            repeated = parameter.repeat_interleave(min(layout.block_size, extent), layout.axis)
            return repeated.narrow(layout.axis, 0, extent)
        return parameter.reshape(layout.shape)

    return spread(scale), None if zero_point is None else spread(zero_point)
