"""Cropping and padding about the centre."""

import torch
from torch import Tensor

from ..rules import Host
from ..rules.cropping import centred_margins
from .base import TorchBase


class CroppingKernels(TorchBase):
    def center_crop_pad(self, x: Tensor, shape: Host, *, axes: list[int] | None = None) -> Tensor:
        margins = centred_margins(x.shape, shape, axes)
        return torch.constant_pad_nd(x, [width for margin in reversed(margins) for width in margin])
