"""Operators that make a tensor from attributes or from a shape, and Identity."""

import torch
from torch import Tensor

from ..rules import Host
from ..rules import creation as rules
from ..rules.movement import cast_type, counts
from .base import TorchBase


class CreationKernels(TorchBase):
    def shape(self, data: Tensor, *, end: int | None = None, start: int = 0) -> Tensor:
        return torch.tensor(tuple(data.shape)[start:end], dtype=torch.int64, device=self.device)

    def size(self, data: Tensor) -> Tensor:
        return torch.tensor(data.numel(), device=self.device)

    def identity(self, x: Tensor) -> Tensor:
        return x.detach()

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
        element = rules.filling(value)
        dtype = getattr(torch, element.dtype.name)
        return torch.full(counts(shape, "the shape"), element.item(), dtype=dtype, device=self.device)

    def eye_like(self, x: Tensor, *, dtype: int | None = None, k: int = 0) -> Tensor:
        """`torch.eye` has only the main diagonal."""
        diagonal = rules.eye_diagonal(x.shape, k)
        kind = x.dtype if dtype is None else getattr(torch, cast_type(dtype))
        if diagonal == 0:
            return torch.eye(x.shape[0], x.shape[1], dtype=kind, device=self.device)
        result = torch.zeros(x.shape, dtype=kind, device=self.device)
        result.diagonal(diagonal).fill_(1)
        return result
