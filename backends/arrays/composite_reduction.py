"""Reductions that are a sum with an elementwise step before or after it."""

from collections.abc import Callable
from typing import Any

from ..rules import Host
from .base import Array, Tensor, widen
from .reduction import ReductionKernels

Step = Callable[[Any, Array], Array]


def _unchanged(xp: Any, x: Array) -> Array:
    return x


def _around_sum(before: Step = _unchanged, after: Step = _unchanged) -> Callable[..., Tensor]:
    def kernel(
        self: ReductionKernels,
        data: Tensor,
        axes: Host | list[int] | None = None,
        *,
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Tensor:
        terms = self._tensor(before(self.xp, widen(data.data)))
        total = self.reduce_sum(terms, axes, keepdims=keepdims, noop_with_empty_axes=noop_with_empty_axes)
        return Tensor(self.xp.asarray(after(self.xp, total.data)).astype(data.data.dtype, copy=False))

    return kernel


class CompositeReductionKernels(ReductionKernels):
    reduce_l1 = _around_sum(before=lambda xp, x: xp.absolute(x))
    reduce_sum_square = _around_sum(before=lambda xp, x: x * x)
    reduce_log_sum = _around_sum(after=lambda xp, x: xp.log(x))
