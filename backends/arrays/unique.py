"""Finding the distinct elements or slices of a tensor."""

import math
from typing import Any

import numpy as np

from ..rules.unique import unique_axis
from .base import Array, ArrayBase, Tensor, widen


class UniqueKernels(ArrayBase):
    def unique(self, x: Tensor, *, axis: int | None = None, sorted: int = 1) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        xp, axis = self.xp, unique_axis(x.data.ndim, axis, sorted)
        source = x.data.ravel() if axis is None else x.data
        slices = xp.moveaxis(widen(source), axis or 0, 0)
        ranks = row_ranks(xp, slices.reshape(len(slices), math.prod(slices.shape[1:])))
        _, first, counts = xp.unique(ranks, return_index=True, return_counts=True)
        if not sorted:
            order = first.argsort()
            first, ranks, counts = first[order], order.argsort()[ranks], counts[order]
        return Tensor(source.take(first, axis or 0)), Tensor(first), Tensor(ranks), Tensor(counts)


def row_ranks(xp: Any, rows: Array) -> Array:
    """For each row of a matrix, how many distinct rows come before it in lexicographic order.

    Each pass ranks pairs of neighbouring ranks, which halves the width.
    """
    if not rows.size:
        return xp.zeros(len(rows), np.int64)
    while True:
        values, ranks = xp.unique(rows.ravel(), return_inverse=True)
        ranks = ranks.reshape(rows.shape)
        if rows.shape[1] == 1:
            return ranks.ravel()
        rows = ranks[:, ::2] * len(values)
        rows[:, : ranks.shape[1] // 2] += ranks[:, 1::2]
