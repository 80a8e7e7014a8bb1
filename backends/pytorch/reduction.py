"""Operators that reduce or scan along axes."""

import math
from collections.abc import Callable

import torch
from torch import Tensor

from ..rules import Host
from ..rules import reduction as rules
from .base import TorchBase

Axes = tuple[int, ...]
Fold = Callable[[Tensor, Axes, bool], Tensor]


def limits(dtype: torch.dtype) -> tuple[float, float]:
    """The least and the greatest value of a dtype: the identities of maximum and minimum."""
    if dtype.is_floating_point:
        return -math.inf, math.inf
    return (False, True) if dtype is torch.bool else (torch.iinfo(dtype).min, torch.iinfo(dtype).max)


def _reduction(fold: Fold, alone: Callable[[Tensor], Tensor] = torch.clone) -> Callable[..., Tensor]:
    """A Reduce operator. `alone` is applied if there is no axis to reduce, which torch reads as all."""

    def kernel(
        self: TorchBase,
        data: Tensor,
        axes: Host | list[int] | None = None,
        *,
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Tensor:
        over = rules.reduced_axes(data.ndim, axes, noop_with_empty_axes)
        return fold(data, over, bool(keepdims)) if over else alone(data)

    return kernel


def _sum(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return x.sum(axes, keepdims, dtype=x.dtype)


def _prod(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    """torch multiplies along one axis only, so several are merged first."""
    if len(axes) == 1:
        return x.prod(axes[0], keepdims, dtype=x.dtype)
    merged = x.movedim(axes, tuple(range(-len(axes), 0))).flatten(-len(axes))
    return merged.prod(-1, dtype=x.dtype).reshape(rules.reduced_shape(x.shape, axes, keepdims))


def _l2(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    norm: Tensor = torch.linalg.vector_norm(x, 2, axes, keepdims)
    return norm


def _of_floats(native: Fold) -> Fold:
    """A reduction for which torch has no integer result."""

    def fold(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
        if not x.is_floating_point():
            raise NotImplementedError(f"torch does not have this reduction for {x.dtype}")
        return native(x, axes, keepdims)

    return fold


def _extreme(native: Fold, *, identity: int) -> Fold:
    """torch refuses the extreme of nothing, which is the dtype's lower (0) or upper (1) limit."""

    def fold(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
        if x.numel():
            return native(x, axes, keepdims)
        return x.new_full(rules.reduced_shape(x.shape, axes, keepdims), limits(x.dtype)[identity])

    return fold


def _search(native: Callable[[Tensor, int, bool], Tensor]) -> Callable[..., Tensor]:
    """ArgMax or ArgMin, from the torch operator that finds the first extreme."""

    def kernel(
        self: TorchBase, data: Tensor, *, axis: int = 0, keepdims: int = 1, select_last_index: int = 0
    ) -> Tensor:
        axis = rules.searched_axis(data.shape, axis)
        if select_last_index:
            return data.shape[axis] - 1 - native(data.flip(axis), axis, bool(keepdims))
        return native(data, axis, bool(keepdims))

    return kernel


class ReductionKernels(TorchBase):
    reduce_sum = _reduction(_sum)
    reduce_mean = _reduction(_of_floats(torch.mean))
    reduce_prod = _reduction(_prod)
    reduce_max = _reduction(_extreme(torch.amax, identity=0))
    reduce_min = _reduction(_extreme(torch.amin, identity=1))
    reduce_l2 = _reduction(_of_floats(_l2), alone=torch.abs)
    reduce_log_sum_exp = _reduction(_of_floats(torch.logsumexp))
    arg_max = _search(torch.argmax)
    arg_min = _search(torch.argmin)

    def cum_sum(self, x: Tensor, axis: Host, *, exclusive: int = 0, reverse: int = 0) -> Tensor:
        along = rules.scanned_axis(x.ndim, axis)
        sums = (x.flip(along) if reverse else x).cumsum(along, dtype=x.dtype)
        if exclusive and x.numel():
            sums = sums.roll(1, along)
            sums.select(along, 0).zero_()
        return sums.flip(along) if reverse else sums
