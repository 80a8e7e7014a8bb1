"""Operators that reduce or scan along axes."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..rules import Host
from ..rules import reduction as rules
from .base import FLOATS, Array, ArrayBase, Tensor, widen

Axes = tuple[int, ...]


@functools.cache
def limits(dtype: np.dtype[Any]) -> tuple[float, float]:
    """The least and the greatest value of a dtype: the identities of maximum and minimum."""
    if dtype in FLOATS:
        return -math.inf, math.inf
    return (False, True) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)


def _reduction(fold: Callable[[Any, Array, Axes], Array], alone: str = "copy") -> Callable[..., Tensor]:
    """A Reduce operator. `fold` keeps the axes that it reduces; `alone` is applied if there are none."""

    def kernel(
        self: ArrayBase,
        data: Tensor,
        axes: Host | list[int] | None = None,
        *,
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Tensor:
        x = data.data
        over = rules.reduced_axes(x.ndim, axes, noop_with_empty_axes)
        if not over:
            return self._tensor(getattr(self.xp, alone)(x))
        result = fold(self.xp, widen(x), over)
        return self._tensor(result if keepdims else result.squeeze(over), x.dtype)

    return kernel


def _sum(xp: Any, x: Array, axes: Axes) -> Array:
    return x.sum(axes, keepdims=True)


def _prod(xp: Any, x: Array, axes: Axes) -> Array:
    return x.prod(axes, keepdims=True)


def _mean(xp: Any, x: Array, axes: Axes) -> Array:
    total = _sum(xp, x, axes)
    count = math.prod([x.shape[axis] for axis in axes])
    if x.dtype in FLOATS:
        return total / count
    floor = total // count
    return floor + ((total < 0) & (floor * count != total))  # Towards zero, as a cast would round.


def _max(xp: Any, x: Array, axes: Axes) -> Array:
    return x.max(axes, keepdims=True) if x.size else _filled(xp, x, axes, limits(x.dtype)[0])


def _min(xp: Any, x: Array, axes: Axes) -> Array:
    return x.min(axes, keepdims=True) if x.size else _filled(xp, x, axes, limits(x.dtype)[1])


def _filled(xp: Any, x: Array, axes: Axes, identity: float) -> Array:
    return xp.full(rules.reduced_shape(x.shape, axes, keepdims=True), identity, x.dtype)


def _l2(xp: Any, x: Array, axes: Axes) -> Array:
    if x.dtype in FLOATS:
        return xp.sqrt(_sum(xp, x * x, axes))
    x = x.astype(np.uint64)
    squares = _sum(xp, x * x, axes)
    # Above 2^52 the float root can be rounded up to the next integer.
    root = xp.minimum(xp.sqrt(squares.astype(np.float64)), 2**32 - 1).astype(np.uint64)
    return root - (root * root > squares)


def _log_sum_exp(xp: Any, x: Array, axes: Axes) -> Array:
    peak = _max(xp, x, axes)
    if x.dtype in FLOATS:
        peak = xp.where(xp.isfinite(peak), peak, 0)
        return peak + xp.log(_sum(xp, xp.exp(x - peak), axes))
    # Only the excess over the peak is a float, so that large integers keep their low bits.
    gaps = (peak.astype(np.uint64) - x.astype(np.uint64)).astype(np.float64)
    excess = xp.log(_sum(xp, xp.exp(-gaps), axes))
    return peak + xp.where(peak + excess < 0, xp.ceil(excess), xp.floor(excess)).astype(x.dtype)


def _search(method: str) -> Callable[..., Tensor]:
    """ArgMax or ArgMin, from the array method that finds the first extreme."""

    def kernel(
        self: ArrayBase, data: Tensor, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0
    ) -> Tensor:
        axis = rules.searched_axis(data.data.shape, axis)
        x = widen(data.data)
        if select_last_index:
            x = self.xp.flip(x, axis)
        index = getattr(x, method)(axis, keepdims=bool(keepdims))
        return self._tensor(x.shape[axis] - 1 - index if select_last_index else index, np.int64)

    return kernel


class ReductionKernels(ArrayBase):
    reduce_sum = _reduction(_sum)
    reduce_mean = _reduction(_mean)
    reduce_prod = _reduction(_prod)
    reduce_max = _reduction(_max)
    reduce_min = _reduction(_min)
    reduce_l2 = _reduction(_l2, alone="abs")
    reduce_log_sum_exp = _reduction(_log_sum_exp)
    arg_max = _search("argmax")
    arg_min = _search("argmin")

    def cum_sum(self, x: Tensor, axis: Host, *, exclusive: int = 0, reverse: int = 0) -> Tensor:
        along = rules.scanned_axis(x.data.ndim, axis)
        result = self.xp.zeros(x.data.shape, x.data.dtype)
        terms, sums = widen(x.data).swapaxes(0, along), result.swapaxes(0, along)
        if reverse:
            terms, sums = terms[::-1], sums[::-1]
        if exclusive:
            terms, sums = terms[:-1], sums[1:]
        if terms.size:
            sums[...] = terms.cumsum(0).astype(result.dtype, copy=False)
        return Tensor(result)
