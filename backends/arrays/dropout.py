"""Dropout, where it drops nothing."""

import numpy as np

from ..rules import Host
from ..rules.dropout import training_ratio
from .base import ArrayBase, Tensor


class DropoutKernels(ArrayBase):
    def dropout(
        self, data: Tensor, ratio: Host | None = None, training_mode: Host | None = None, *, seed: int | None = None
    ) -> tuple[Tensor, Tensor]:
        if training_ratio(ratio, training_mode):
            raise NotImplementedError("a random dropout has no one right result")
        return Tensor(data.data.copy()), Tensor(self.xp.ones(data.data.shape, np.bool_))
