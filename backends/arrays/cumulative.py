"""Running products, and running logarithms of sums of exponentials."""

from ..rules import Host, normalise_axis
from ..rules import reduction as rules
from .base import Array, ArrayBase, Tensor, widen


class CumulativeKernels(ArrayBase):
    def cum_prod(self, x: Tensor, axis: Host, *, exclusive: int = 0, reverse: int = 0) -> Tensor:
        along = rules.scanned_axis(x.data.ndim, axis)
        result = self.xp.ones(x.data.shape, x.data.dtype)
        factors, products = widen(x.data).swapaxes(0, along), result.swapaxes(0, along)
        if reverse:
            factors, products = factors[::-1], products[::-1]
        if exclusive:
            factors, products = factors[:-1], products[1:]
        if factors.size:
            products[...] = factors.cumprod(0).astype(result.dtype, copy=False)
        return Tensor(result)

    def log_cum_sum_exp(self, x: Tensor, *, axis: int = 0) -> Tensor:
        along = normalise_axis(axis, x.data.ndim)
        result = widen(x.data).copy()
        self._scan_in_pairs(result.swapaxes(0, along))
        return self._tensor(result, x.data.dtype)

    def _scan_in_pairs(self, x: Array) -> None:
        """`logaddexp.accumulate` in place, which CuPy lacks. The odd places are a scan of half the length."""
        if x.shape[0] > 1:
            x[1::2] = self.xp.logaddexp(x[:-1:2], x[1::2])
            self._scan_in_pairs(x[1::2])
            x[2::2] = self.xp.logaddexp(x[1:-1:2], x[2::2])
