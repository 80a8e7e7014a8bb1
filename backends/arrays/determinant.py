"""Determinants."""

from ..rules.products import check_square
from .base import ArrayBase, Tensor, widen


class DeterminantKernels(ArrayBase):
    def det(self, x: Tensor) -> Tensor:
        check_square(x.data.shape)
        return self._tensor(self.xp.linalg.det(widen(x.data)), x.data.dtype)
