"""Determinants."""

import torch
from torch import Tensor

from ..rules.products import check_square
from .base import TorchBase


class DeterminantKernels(TorchBase):
    def det(self, x: Tensor) -> Tensor:
        """torch factorises no 16-bit matrices."""
        check_square(x.shape)
        return torch.det(x.to(torch.promote_types(x.dtype, torch.float32))).to(x.dtype)
