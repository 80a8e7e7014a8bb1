"""Matrix products."""

import math

import torch
from torch import Tensor

from ..rules import products as rules
from .base import TorchBase


class ProductKernels(TorchBase):
    def mat_mul(self, a: Tensor, b: Tensor) -> Tensor:
        rules.check_mat_mul(a.shape, b.shape)
        return torch.matmul(a, b)

    def gemm(
        self,
        a: Tensor,
        b: Tensor,
        c: Tensor | None = None,
        *,
        alpha: float = 1.0,
        beta: float = 1.0,
        transA: int = 0,
        transB: int = 0,
    ) -> Tensor:
        addend = None if c is None else c.shape
        shape = rules.gemm_shape(a.shape, b.shape, addend, transA, transB, only_matrices=self._before(29))
        if c is None:
            c, beta = a.new_zeros(()), 0
        if not a.is_floating_point():
            alpha, beta = _whole(alpha, a.dtype), _whole(beta, a.dtype)
        if transA and a.ndim > 1:
            a = a.mT
        if a.ndim != 2:  # addmm takes only matrices.
            rows = math.prod(shape[:-1])
            a, c = a.reshape(rows, a.shape[-1]), c.expand(shape).reshape(rows, shape[-1])
        return torch.addmm(c, a, b.T if transB else b, beta=beta, alpha=alpha).view(shape)


def _whole(factor: float, dtype: torch.dtype) -> int:
    """torch converts the factors to the matrices' type, so an integer product can take no others."""
    bounds = torch.iinfo(dtype)
    if factor % 1 or not bounds.min <= factor <= bounds.max:
        raise NotImplementedError(f"torch cannot scale a {dtype} product by {factor}")
    return int(factor)
