"""Running products, and running logarithms of sums of exponentials."""

from torch import Tensor

from ..rules import Host, normalise_axis
from ..rules import reduction as rules
from .base import TorchBase


class CumulativeKernels(TorchBase):
    def cum_prod(self, x: Tensor, axis: Host, *, exclusive: int = 0, reverse: int = 0) -> Tensor:
        along = rules.scanned_axis(x.ndim, axis)
        products = (x.flip(along) if reverse else x).cumprod(along, dtype=x.dtype)
        if exclusive and x.numel():
            products = products.roll(1, along)
            products.select(along, 0).fill_(1)
        return products.flip(along) if reverse else products

    def log_cum_sum_exp(self, x: Tensor, *, axis: int = 0) -> Tensor:
        return x.logcumsumexp(normalise_axis(axis, x.ndim))
