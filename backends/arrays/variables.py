"""Operators that update a scalar or a variable atomically."""

from dataclasses import dataclass

from ..rules import variables as rules
from .base import Array, ArrayBase, Tensor


@dataclass(eq=False)
class Variable:
    data: Array


class VariableKernels(ArrayBase):
    def create_variable(self, value: Tensor) -> Variable:
        return Variable(value.data.copy())

    def read_variable(self, variable: Variable) -> Tensor:
        with self._lock:
            return Tensor(variable.data.copy())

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
