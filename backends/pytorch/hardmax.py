"""Marking the first maximum along an axis."""

import torch
from torch import Tensor

from ..rules import normalise_axis
from .base import TorchBase


class HardmaxKernels(TorchBase):
    def hardmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        axis = normalise_axis(axis, x.ndim)
        marks = torch.zeros_like(x)
        return marks.scatter_(axis, x.argmax(axis, keepdim=True), 1) if x.numel() else marks
