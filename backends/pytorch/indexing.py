"""Operators that select elements by index or by condition."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Host, Shape, broadcast, normalise_axis
from ..rules import indexing as rules
from .base import TorchBase

_REDUCTIONS = {"add": "sum", "mul": "prod", "max": "amax", "min": "amin", "mean": "mean"}


class IndexingKernels(TorchBase):
    def gather(self, data: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
        axis = normalise_axis(axis, data.ndim)
        return select(data, axis, _wrapped(indices, data.shape[axis]))

    def gather_elements(self, data: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
        axis = rules.elements_axis(data.shape, indices.shape, axis)
        return data.gather(axis, _wrapped(indices, data.shape[axis]))

    def gather_nd(self, data: Tensor, indices: Tensor, *, batch_dims: int = 0) -> Tensor:
        fixed = rules.gathered_axes(data.shape, indices.shape, batch_dims)
        picked = _table(data, fixed)[_rows(data.shape, indices, batch_dims)]
        return picked.reshape((*indices.shape[:-1], *data.shape[fixed:]))

    def scatter_elements(
        self, data: Tensor, indices: Tensor, updates: Tensor, *, axis: int = 0, reduction: str = "none"
    ) -> Tensor:
        rules.check_reduction(reduction)
        rules.check_updates(updates.shape, indices.shape)
        axis = rules.elements_axis(data.shape, indices.shape, axis)
        indices = _wrapped(indices, data.shape[axis])
        if reduction == "none":
            return data.scatter(axis, indices, updates)
        return data.scatter_reduce(axis, indices, updates, _REDUCTIONS[reduction])

    def scatter_nd(self, data: Tensor, indices: Tensor, updates: Tensor, *, reduction: str = "none") -> Tensor:
        rules.check_reduction(reduction)
        table = _table(data, rules.scattered_axes(data.shape, indices.shape, updates.shape))
        rows, values = _rows(data.shape, indices, 0), _table(updates, indices.ndim - 1)
        if reduction in ("none", "add"):
            result = table.index_put((rows,), values, accumulate=reduction == "add")
        else:
            result = table.scatter_reduce(0, rows[:, None].expand_as(values), values, _REDUCTIONS[reduction])
        return result.reshape(data.shape)

    def where(self, condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
        broadcast(condition.shape, broadcast(x.shape, y.shape))
        return torch.where(condition, x, y)

    def one_hot(self, indices: Tensor, depth: Host, values: Tensor, *, axis: int = -1) -> Tensor:
        """torch refuses an index that is out of range, so those go to an extra class that is dropped."""
        count = rules.class_count(depth, values.shape)
        axis = normalise_axis(axis, indices.ndim + 1)
        labels = indices.long()
        if indices.is_signed():
            labels = torch.where(labels < 0, labels + count, labels)
        labels = torch.where((labels < 0) | (labels > count), count, labels)
        hot = functional.one_hot(labels, count + 1)[..., :count]
        return torch.where(hot.bool(), values[1], values[0]).movedim(-1, axis)

    def compress(self, x: Tensor, condition: Tensor, *, axis: int | None = None) -> Tensor:
        rules.check_compressible(x.shape, condition.shape)
        return self.gather(x.flatten() if axis is None else x, condition.nonzero()[:, 0], axis=axis or 0)

    def non_zero(self, x: Tensor) -> Tensor:
        return x.nonzero().T

    def top_k(self, x: Tensor, k: Host, *, axis: int = -1, largest: int = 1, sorted: int = 1) -> tuple[Tensor, Tensor]:
        """`topk` breaks ties as it likes, so a tie among the first K + 1 calls for a stable sort instead.

        The result is always sorted, which `sorted=0` permits.
        """
        axis = normalise_axis(axis, x.ndim)
        count = rules.top_count(k, x.shape[axis])
        pairs = min(count, x.shape[axis] - 1)
        values, indices = x.topk(pairs + 1, axis, bool(largest))
        if (values.narrow(axis, 0, pairs) == values.narrow(axis, 1, pairs)).any():
            values, indices = x.sort(dim=axis, descending=bool(largest), stable=True)
        return values.narrow(axis, 0, count), indices.narrow(axis, 0, count)


def select(data: Tensor, axis: int, indices: Tensor) -> Tensor:
    """`index_select` with indices of any rank."""
    picked = data.index_select(axis, indices.flatten())
    return picked.view((*data.shape[:axis], *indices.shape, *data.shape[axis + 1 :]))


def bounds(indices: Tensor) -> tuple[int, int] | None:
    """The lowest and the highest index, if there are any."""
    return (int(indices.min()), int(indices.max())) if indices.numel() else None


def _wrapped(indices: Tensor, extent: int) -> Tensor:
    """Indices counted from the front. They are checked first: a bad one would end a CUDA context."""
    indices = indices.long()
    return indices % extent if rules.check_indices(bounds(indices), extent) else indices


def _table(x: Tensor, fixed: int) -> Tensor:
    """A matrix with one row for each position in the first `fixed` axes."""
    return x.reshape(math.prod(x.shape[:fixed]), math.prod(x.shape[fixed:]))


def _rows(shape: Shape, tuples: Tensor, batch_dims: int) -> Tensor:
    """The row-major number of each tuple, among the axes of `shape` that it and its batch fix."""
    table = _table(tuples, tuples.ndim - 1)
    rows = torch.arange(len(table), device=table.device) // math.prod(tuples.shape[batch_dims:-1])
    for component, extent in zip(table.unbind(1), shape[batch_dims:], strict=False):
        rows = rows * extent + _wrapped(component, extent)
    return rows
