"""Operators that update a scalar or a variable atomically."""

from dataclasses import dataclass

import numpy as np

from ..rules import check_target
from ..rules import variables as rules
from .base import Array, ArrayBase, Tensor, widen
from .indexing import bounds
from .scatter import scatter_rows


@dataclass(eq=False)
class Variable:
    data: Array


class VariableKernels(ArrayBase):
    def create_variable(self, value: Tensor) -> Variable:
        return Variable(value.data.copy())

    def read_variable(self, variable: Variable) -> Tensor:
        with self._lock:
            return Tensor(variable.data.copy())

    def assign_variable(self, variable: Variable, value: Tensor) -> None:
        with self._lock:
            rules.check_dtype(variable.data.dtype, value.data.dtype)
            variable.data = value.data.copy()

    def assign_add_variable(self, variable: Variable, value: Tensor) -> None:
        with self._lock:
            held = variable.data
            rules.check_addable(held.dtype, value.data.dtype, np.bool_)
            rules.check_addend(held.shape, value.data.shape)
            variable.data = self.xp.asarray(widen(held) + widen(value.data), held.dtype)

    def resource_gather(self, variable: Variable, indices: Tensor) -> Tensor:
        with self._lock:
            rules.check_rows(variable.data.shape, bounds(indices.data))
            return self._tensor(variable.data.take(indices.data, 0))

    def resource_scatter_add(self, variable: Variable, indices: Tensor, updates: Tensor) -> None:
        rows = indices.data.astype(np.int64)
        with self._lock:
            held = variable.data
            rules.check_addable(held.dtype, updates.data.dtype, np.bool_)
            rules.check_rows(held.shape, bounds(rows))
            shape = rules.scattered_shape(held.shape, rows.shape, updates.data.shape)
            variable.data = scatter_rows(self.xp, held, 1, rows, self.xp.broadcast_to(updates.data, shape), "add")

    def iter(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        rules.check_iteration(x.data.size, x.data.dtype == np.int64)
        with self._lock:
            rules.check_next_iteration(x.data.item())
            x.data += 1
        return x

    def count_up_to(self, ref: Tensor, *, limit: int) -> Tensor:
        return self._count_up_to(ref, limit)

    def resource_count_up_to(self, variable: Variable, *, limit: int) -> Tensor:
        return self._count_up_to(variable, limit)

    def _count_up_to(self, holder: Tensor | Variable, limit: int) -> Tensor:
        with self._lock:
            count = holder.data
            rules.check_countable(count.shape, count.dtype.name, limit)
            rules.check_below(count.item(), limit)
            previous = count.copy()
            count += 1
        return Tensor(previous)
