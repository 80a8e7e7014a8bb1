"""Operators that update a scalar or a variable atomically."""

from dataclasses import dataclass

from torch import Tensor

from ..rules import variables as rules
from .base import TorchBase, dtype_name


@dataclass(eq=False)
class Variable:
    value: Tensor


class VariableKernels(TorchBase):
    def create_variable(self, value: Tensor) -> Variable:
        return Variable(value.clone())

    def read_variable(self, variable: Variable) -> Tensor:
        with self._lock:
            return variable.value.clone()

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
