"""Reductions that are a sum with an elementwise step before or after it."""

from collections.abc import Callable

import torch
from torch import Tensor

from ..rules import Host
from ..rules import reduction as rules
from .base import TorchBase
from .reduction import Axes, Fold


def _reduction(fold: Fold) -> Callable[..., Tensor]:
    """A Reduce operator. With no axis to reduce, which torch reads as all, it reduces a new one of extent 1."""

    def kernel(
        self: TorchBase,
        data: Tensor,
        axes: Host | list[int] | None = None,
        *,
        keepdims: int = 1,
        noop_with_empty_axes: int = 0,
    ) -> Tensor:
        over = rules.reduced_axes(data.ndim, axes, noop_with_empty_axes)
        result = fold(data, over, bool(keepdims)) if over else fold(data[None], (0,), False)
        return result.to(data.dtype)

    return kernel


def _widen(x: Tensor) -> Tensor:
    return x.float() if x.dtype in (torch.float16, torch.bfloat16) else x


def _l1(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    if not x.is_floating_point():
        return x.abs().sum(axes, keepdims)
    norm: Tensor = torch.linalg.vector_norm(x, 1, axes, keepdims)
    return norm


def _sum_square(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return _widen(x).square().sum(axes, keepdims)


def _log_sum(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    terms = _widen(x)
    total = terms.sum(axes, keepdims, dtype=terms.dtype)
    return (total if total.is_floating_point() else total.double()).log()


class CompositeReductionKernels(TorchBase):
    reduce_l1 = _reduction(_l1)
    reduce_sum_square = _reduction(_sum_square)
    reduce_log_sum = _reduction(_log_sum)
