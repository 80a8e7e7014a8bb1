"""Quantisation to a range that is measured on the tensor itself."""

import numpy as np

from .base import ArrayBase, Tensor


class DynamicQuantisationKernels(ArrayBase):
    def dynamic_quantize_linear(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        xp = self.xp
        low, high = xp.minimum(x.data.min(), 0), xp.maximum(x.data.max(), 0)
        scale = xp.where(high == low, 1, (high - low) / 255)
        zero_point = xp.clip(xp.rint(-low / scale), 0, 255)
        y = xp.clip(xp.rint(x.data / scale) + zero_point, 0, 255)
        return self._tensor(y, np.uint8), self._tensor(scale, x.data.dtype), self._tensor(zero_point, np.uint8)
