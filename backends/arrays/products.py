"""Matrix products."""

import numpy as np

from ..rules import products as rules
from .base import FLOATS, Array, ArrayBase, Tensor, widen


class ProductKernels(ArrayBase):
    def mat_mul(self, a: Tensor, b: Tensor) -> Tensor:
        rules.check_mat_mul(a.data.shape, b.data.shape)
        return self._tensor(_product(widen(a.data), widen(b.data)), a.data.dtype)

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
        addend = None if c is None else c.data.shape
        rules.gemm_shape(a.data.shape, b.data.shape, addend, transA, transB, only_matrices=self._before(29))
        left, right = widen(a.data), widen(b.data)
        if transA and left.ndim > 1:
            left = left.swapaxes(-1, -2)
        result = _scaled(_product(left, right.T if transB else right), alpha)
        if c is not None and (beta or self._before(29)):
            result = result + _scaled(widen(c.data), beta)
        return self._tensor(result, a.data.dtype)


def _product(a: Array, b: Array) -> Array:
    """Integers have no fast kernel, so large matrices go through float64 where that is exact."""
    if a.dtype not in FLOATS and min(a.size, b.size) > 1024:
        left, right = a.astype(np.float64), b.astype(np.float64)
        if abs(left).max() * abs(right).max() * a.shape[-1] < 2**53:
            return (left @ right).astype(np.int64).astype(a.dtype)
    return a @ b


def _scaled(x: Array, factor: float) -> Array:
    """`x * factor`. Integers stay exact, and wrap, unless the factor has a fraction."""
    if factor == 1:
        return x
    if x.dtype in FLOATS or factor % 1:
        return x * factor
    return x * np.uint64(int(factor) % 2**64).astype(x.dtype)
