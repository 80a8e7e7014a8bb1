"""Matrix products."""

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
        rules.check_gemm(a.shape, b.shape, None if c is None else c.shape, transA, transB)
        if c is None:
            c, beta = a.new_zeros(()), 0
        if not a.is_floating_point():
            alpha, beta = _whole(alpha, a.dtype), _whole(beta, a.dtype)
        return torch.addmm(c, a.T if transA else a, b.T if transB else b, beta=beta, alpha=alpha)


def _whole(factor: float, dtype: torch.dtype) -> int:
    """torch converts the factors to the matrices' type, so an integer product can take no others."""
    bounds = torch.iinfo(dtype)
    if factor % 1 or not bounds.min <= factor <= bounds.max:
        raise NotImplementedError(f"torch cannot scale a {dtype} product by {factor}")
    return int(factor)
