"""Conversions between dtypes."""

import torch
from torch import Tensor

from ..rules import movement as rules
from .base import TorchBase


class CastingKernels(TorchBase):
    def cast(self, x: Tensor, *, to: int, saturate: int = 1) -> Tensor:
        """`saturate` concerns only the 8-bit floats."""
        dtype: torch.dtype = getattr(torch, rules.cast_type(to))
        return x.to(dtype, copy=True)
