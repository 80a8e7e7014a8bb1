"""Operators that make a tensor from attributes or from a shape, and Identity."""

from collections.abc import Callable

import numpy as np

from ..rules import Host
from ..rules import creation as rules
from ..rules.movement import cast_type, counts
from .base import ArrayBase, Tensor


class CreationKernels(ArrayBase):
    from_numpy: Callable[[Host], Tensor]

    def shape(self, data: Tensor, *, end: int | None = None, start: int = 0) -> Tensor:
        return self.from_numpy(np.array(data.data.shape[start:end], np.int64))

    def size(self, data: Tensor) -> Tensor:
        return self.from_numpy(np.array(data.data.size, np.int64))

    def identity(self, x: Tensor) -> Tensor:
        return Tensor(x.data)

    def constant(
        self,
        *,
        value: Host | None = None,
        value_float: float | None = None,
        value_floats: list[float] | None = None,
        value_int: int | None = None,
        value_ints: list[int] | None = None,
    ) -> Tensor:
        return self.from_numpy(rules.constant(value, value_float, value_floats, value_int, value_ints))

    def constant_of_shape(self, shape: Host, *, value: Host | None = None) -> Tensor:
        element = self.from_numpy(rules.filling(value)).data
        result = self.xp.empty(counts(shape, "the shape"), element.dtype)
        result[...] = element
        return Tensor(result)

    def eye_like(self, x: Tensor, *, dtype: int | None = None, k: int = 0) -> Tensor:
        diagonal = rules.eye_diagonal(x.data.shape, k)
        ones = self.xp.eye(*x.data.shape, diagonal, np.float32)
        return Tensor(ones.astype(x.data.dtype if dtype is None else np.dtype(cast_type(dtype))))
