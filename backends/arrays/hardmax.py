"""Marking the first maximum along an axis."""

from ..rules import normalise_axis
from .base import ArrayBase, Tensor, widen


class HardmaxKernels(ArrayBase):
    def hardmax(self, x: Tensor, *, axis: int = -1) -> Tensor:
        data = x.data
        axis = normalise_axis(axis, data.ndim)
        if not data.size:
            return Tensor(data.copy())
        places = self.xp.arange(data.shape[axis]).reshape(-1, *[1] * (data.ndim - 1 - axis))
        return Tensor((places == widen(data).argmax(axis, keepdims=True)).astype(data.dtype))
