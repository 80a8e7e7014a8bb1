"""Quantisation to a range that is measured on the tensor itself."""

import torch
from torch import Tensor

from .base import TorchBase


class DynamicQuantisationKernels(TorchBase):
    def dynamic_quantize_linear(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        least, greatest = torch.aminmax(x)
        low, high = least.clamp(max=0), greatest.clamp(min=0)
        scale = torch.where(high == low, 1, (high - low) / 255)
        zero_point = (-low / scale).round_().clamp_(0, 255)
        y = (x / scale).round_().add_(zero_point).clamp_(0, 255)
        return y.to(torch.uint8), scale, zero_point.to(torch.uint8)
