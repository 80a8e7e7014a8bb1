"""Dropout."""

import torch
from torch import Tensor

from ..rules import Host
from ..rules.dropout import training_ratio
from .base import TorchBase


class DropoutKernels(TorchBase):
    def dropout(
        self, data: Tensor, ratio: Host | None = None, training_mode: Host | None = None, *, seed: int | None = None
    ) -> tuple[Tensor, Tensor]:
        """A random mask comes from torch's own generator, whatever the seed."""
        share = training_ratio(ratio, training_mode)
        return torch.native_dropout(data, share or 0.0, share is not None)
