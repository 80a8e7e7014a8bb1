"""Finding the distinct elements or slices of a tensor."""

import torch
from torch import Tensor

from ..rules.unique import unique_axis
from .base import TorchBase


class UniqueKernels(TorchBase):
    def unique(self, x: Tensor, *, axis: int | None = None, sorted: int = 1) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """torch gives neither the first occurrences nor their order."""
        axis = unique_axis(x.ndim, axis, sorted)
        values, inverse, counts = torch.unique(x, return_inverse=True, return_counts=True, dim=axis)
        inverse = inverse.flatten()
        places = torch.arange(len(inverse), device=self.device)
        first = torch.full_like(counts, len(inverse)).scatter_reduce(0, inverse, places, "amin")
        if sorted:
            return values, first, inverse, counts
        first, order = first.sort()
        return values[(*[slice(None)] * (axis or 0), order)], first, order.argsort()[inverse], counts[order]
