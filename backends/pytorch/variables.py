"""Operators that update a scalar or a variable atomically."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..rules import check_target
from ..rules import variables as rules
from .base import TorchBase, dtype_name
from .indexing import bounds, select


@dataclass(eq=False)
class Variable:
    value: Tensor


class VariableKernels(TorchBase):
    def create_variable(self, value: Tensor) -> Variable:
        return Variable(value.clone())

    def read_variable(self, variable: Variable) -> Tensor:
        with self._lock:
            return variable.value.clone()

    def assign_variable(self, variable: Variable, value: Tensor) -> None:
        with self._lock:
            rules.check_dtype(variable.value.dtype, value.dtype)
            variable.value = value.clone()

    def assign_add_variable(self, variable: Variable, value: Tensor) -> None:
        with self._lock:
            rules.check_addable(variable.value.dtype, value.dtype, torch.bool)
            rules.check_addend(variable.value.shape, value.shape)
            variable.value.add_(value)

    def resource_gather(self, variable: Variable, indices: Tensor) -> Tensor:
        with self._lock:
            rules.check_rows(variable.value.shape, bounds(indices))
            return select(variable.value, 0, indices)

    def resource_scatter_add(self, variable: Variable, indices: Tensor, updates: Tensor) -> None:
        with self._lock:
            held = variable.value
            rules.check_addable(held.dtype, updates.dtype, torch.bool)
            rules.check_rows(held.shape, bounds(indices))
            values = updates.expand(rules.scattered_shape(held.shape, indices.shape, updates.shape))
            held.index_add_(0, indices.flatten(), values.reshape(indices.numel(), *held.shape[1:]))

    def iter(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        rules.check_iteration(x.numel(), x.dtype == torch.int64)
        with self._lock:
            rules.check_next_iteration(int(x))
            return x.add_(1)

    def count_up_to(self, ref: Tensor, *, limit: int) -> Tensor:
        with self._lock:
            return _count_up_to(ref, limit)

    def resource_count_up_to(self, variable: Variable, *, limit: int) -> Tensor:
        with self._lock:
            return _count_up_to(variable.value, limit)


def _count_up_to(count: Tensor, limit: int) -> Tensor:
    rules.check_countable(count.shape, dtype_name(count), limit)
    rules.check_below(int(count), limit)
    previous = count.clone()
    count.add_(1)
    return previous
