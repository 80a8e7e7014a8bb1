"""Operators that select elements by index or by condition."""

import math

import numpy as np

from ..rules import Host, Shape, broadcast, normalise_axis
from ..rules import indexing as rules
from .base import Array, ArrayBase, Tensor, widen
from .scatter import scatter_rows


class IndexingKernels(ArrayBase):
    def gather(self, data: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
        return self._gather(data.data, indices.data, axis)

    def gather_elements(self, data: Tensor, indices: Tensor, *, axis: int = 0) -> Tensor:
        return Tensor(data.data.take(self._positions(data.data.shape, indices.data, axis)))

    def gather_nd(self, data: Tensor, indices: Tensor, *, batch_dims: int = 0) -> Tensor:
        shape = data.data.shape
        fixed = rules.gathered_axes(shape, indices.data.shape, batch_dims)
        table = data.data.reshape(math.prod(shape[:fixed]), *shape[fixed:])
        return self._tensor(table.take(self._rows(shape, indices.data, batch_dims), 0))

    def scatter_elements(
        self, data: Tensor, indices: Tensor, updates: Tensor, *, axis: int = 0, reduction: str = "none"
    ) -> Tensor:
        rules.check_reduction(reduction)
        rules.check_updates(updates.data.shape, indices.data.shape)
        positions = self._positions(data.data.shape, indices.data, axis)
        return Tensor(scatter_rows(self.xp, data.data, data.data.ndim, positions, updates.data, reduction))

    def scatter_nd(self, data: Tensor, indices: Tensor, updates: Tensor, *, reduction: str = "none") -> Tensor:
        rules.check_reduction(reduction)
        fixed = rules.scattered_axes(data.data.shape, indices.data.shape, updates.data.shape)
        rows = self._rows(data.data.shape, indices.data, 0)
        return Tensor(scatter_rows(self.xp, data.data, fixed, rows, updates.data, reduction))

    def where(self, condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
        """CuPy's `where` has no loop for bfloat16."""
        broadcast(condition.data.shape, broadcast(x.data.shape, y.data.shape))
        return self._tensor(self.xp.where(condition.data, widen(x.data), widen(y.data)), x.data.dtype)

    def one_hot(self, indices: Tensor, depth: Host, values: Tensor, *, axis: int = -1) -> Tensor:
        count = rules.class_count(depth, values.data.shape)
        shape = indices.data.shape
        axis = normalise_axis(axis, len(shape) + 1)
        labels = indices.data.astype(np.int64).reshape(*shape[:axis], 1, *shape[axis:])
        if indices.data.dtype.kind != "u":
            labels = self.xp.where(labels < 0, labels + count, labels)
        classes = self.xp.arange(count).reshape(count, *(1,) * (len(shape) - axis))
        return Tensor(self.xp.where(labels == classes, values.data[1], values.data[0]))

    def compress(self, x: Tensor, condition: Tensor, *, axis: int | None = None) -> Tensor:
        rules.check_compressible(x.data.shape, condition.data.shape)
        source = x.data.ravel() if axis is None else x.data
        return self._gather(source, condition.data.nonzero()[0], axis or 0)

    def non_zero(self, x: Tensor) -> Tensor:
        mask = widen(x.data).astype(np.bool_)
        if mask.ndim == 0:
            return Tensor(self.xp.empty((0, int(mask)), np.int64))
        return Tensor(self.xp.stack(mask.nonzero()))

    def top_k(self, x: Tensor, k: Host, *, axis: int = -1, largest: int = 1, sorted: int = 1) -> tuple[Tensor, Tensor]:
        """The result is always sorted, which `sorted=0` permits."""
        axis = normalise_axis(axis, x.data.ndim)
        count = rules.top_count(k, x.data.shape[axis])
        keys = widen(x.data)
        if keys.dtype.kind == "f":
            # Either sum turns -0.0 into 0.0, which a radix sort would tell apart.
            keys = 0 - keys if largest else 0 + keys
        elif largest:
            keys = ~keys
        order = self.xp.argsort(keys, axis, kind="stable") if keys.size else keys.astype(np.int64)
        top = order[(*(slice(None),) * axis, slice(count))].copy()
        return self.gather_elements(x, Tensor(top), axis=axis), Tensor(top)

    def _gather(self, data: Array, indices: Array, axis: int) -> Tensor:
        axis = normalise_axis(axis, data.ndim)
        return self._tensor(data.take(_wrapped(indices, data.shape[axis]), axis))

    def _positions(self, shape: Shape, indices: Array, axis: int) -> Array:
        """The row-major position, in a tensor of `shape`, of each element that `indices` names on `axis`."""
        axis = rules.elements_axis(shape, indices.shape, axis)
        positions = _wrapped(indices, shape[axis]) * math.prod(shape[axis + 1 :])
        for other, count in enumerate(indices.shape):
            if other != axis:
                offsets = self.xp.arange(count) * math.prod(shape[other + 1 :])
                positions += offsets.reshape(count, *(1,) * (len(shape) - other - 1))
        return positions

    def _rows(self, shape: Shape, tuples: Array, batch_dims: int) -> Array:
        """The row-major number of each tuple, among the axes of `shape` that it and its batch fix."""
        batch = shape[:batch_dims]
        rows = self.xp.empty(tuples.shape[:-1], np.int64)
        rows[...] = self.xp.arange(math.prod(batch)).reshape((*batch, *(1,) * (rows.ndim - batch_dims)))
        for component in range(tuples.shape[-1]):
            extent = shape[batch_dims + component]
            rows *= extent
            rows += _wrapped(tuples[..., component], extent)
        return rows


def bounds(indices: Array) -> tuple[int, int] | None:
    """The lowest and the highest index, if there are any."""
    return (int(indices.min()), int(indices.max())) if indices.size else None


def _wrapped(indices: Array, extent: int) -> Array:
    """Indices checked against an extent, as int64 counted from the front."""
    indices = indices.astype(np.int64, copy=False)
    return indices % extent if rules.check_indices(bounds(indices), extent) else indices
