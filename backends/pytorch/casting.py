"""Conversions between dtypes."""

import torch
from torch import Tensor

from ..rules import casting as rules
from ..rules.dtypes import E8M0, FLOAT8, RANGES
from ..rules.movement import cast_type
from .base import TorchBase, dtype_name, torch_dtype

_E4M3FN_OVERFLOW = 464
"""Half-way from the greatest number to the next that its mantissa could hold. The tie goes down."""


class CastingKernels(TorchBase):
    def cast(self, x: Tensor, *, to: int, saturate: int = 1, round_mode: str = "up") -> Tensor:
        return converted(x, cast_type(to), saturate, round_mode, self._before(24))

    def cast_like(self, x: Tensor, target_type: Tensor, *, saturate: int = 1, round_mode: str = "up") -> Tensor:
        return converted(x, dtype_name(target_type), saturate, round_mode, self._before(24))

    def bit_cast(self, x: Tensor, *, to: int) -> Tensor:
        return x.view(torch_dtype(rules.bit_cast_type(dtype_name(x), to)))


def converted(
    x: Tensor, name: str, saturate: int = 1, round_mode: str = "up", fnuz_keeps_infinity: bool = False
) -> Tensor:
    """torch has no switch for saturation. Its recent versions saturate float8_e4m3fn, and no other type."""
    dtype = torch_dtype(name)
    if name == E8M0:
        return _power_of_two(x.double(), saturate, rules.rounding_threshold(round_mode)).to(dtype)
    if name not in FLOAT8 or not (saturate or name == "float8_e4m3fn"):
        return x.to(dtype, copy=True)
    wide = x if x.dtype is torch.float64 else x.float()
    if not saturate:
        return wide.where(wide.abs() <= _E4M3FN_OVERFLOW, torch.nan).to(dtype)
    clipped = wide.clamp(*RANGES[name])
    return (wide.where(wide.isinf(), clipped) if fnuz_keeps_infinity and name.endswith("fnuz") else clipped).to(dtype)


def _power_of_two(x: Tensor, saturate: int, threshold: float) -> Tensor:
    """torch's own conversion only rounds to the nearest, so it is given numbers that need no rounding."""
    size = x.abs()
    clipped = size.clamp(*RANGES[E8M0])
    mantissa = clipped.frexp().mantissa
    power = clipped / mantissa * torch.where(mantissa >= threshold, 1.0, 0.5)
    return power if saturate else power.where(size == clipped, torch.nan)
