"""Operators that regroup, cut, join and grow tensors."""

import math

import numpy as np
import torch
from torch import Tensor

from ..rules import Host, Shape, check_target
from ..rules import reshape as rules
from .base import TorchBase, dtype_name


class ReshapeKernels(TorchBase):
    def prepend_dim(self, x: Tensor, *, dim_size: int = 0, out: Tensor | None = None) -> Tensor:
        return _regroup(x, rules.prepended(x.shape, dim_size), out)

    def merge_dim(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return _regroup(x, rules.merged(x.shape), out)

    def depth_split(self, x: Tensor, dimensions: Host, *, order: str = "NHWC") -> list[Tensor]:
        axis = rules.depth_axis(order)
        depths = rules.split_depths(x.shape, dimensions, axis)
        return [part.clone() for part in x.split_with_sizes(depths, axis)]

    def depth_concat(self, inputs: list[Tensor], *, order: str = "NHWC") -> tuple[Tensor, Host]:
        axis = rules.depth_axis(order)
        depths = rules.joined_depths([x.shape for x in inputs], [x.dtype for x in inputs], axis)
        return torch.cat(inputs, axis), np.array(depths, np.int32)

    def channel_shuffle(self, x: Tensor, *, group: int = 1, order: str = "NCHW") -> Tensor:
        """torch wants the channels second, and an axis after them."""
        axis = rules.shuffled_axis(x.shape, group, order)
        if x.ndim == 2:
            return torch.channel_shuffle(x[..., None], group)[..., 0]
        return torch.channel_shuffle(x.movedim(axis, 1), group).movedim(1, axis)

    def append(self, x: Tensor, rows: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        if count := rules.joined_extents([x.shape, rows.shape], [x.dtype, rows.dtype], 0)[1]:
            new = rows.detach()  # `rows` may be `x` itself, which is about to grow.
            _grow(x, count, rules.APPEND_GROWTH_PCT).copy_(new)
        return x

    def extend_tensor(self, x: Tensor, indices: Tensor, *, growthPct: int = 40, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        rules.check_extension(x.shape, indices.shape, dtype_name(indices))
        if indices.numel():
            missing = int(indices.max()) + 1 - x.numel()
            if missing > 0:
                _grow(x, missing, growthPct).zero_()
        return x


def _regroup(x: Tensor, shape: Shape, out: Tensor | None) -> Tensor:
    if out is None:
        return x.clone(memory_format=torch.contiguous_format).view(shape)
    check_target(out, x)
    x.data = x.reshape(shape)
    return x


def _grow(x: Tensor, count: int, growth_pct: int) -> Tensor:
    """Add `count` rows to `x`, from its spare capacity if it has enough, and return them unwritten.

    The rest of a tensor's storage may belong to other tensors, so only a reserve made here counts as spare.
    """
    rows = x.shape[0]
    shape = (rows + count, *x.shape[1:])
    size = math.prod(shape)
    reserve: Tensor | None = vars(x).get("reserve")
    if reserve is None or reserve.numel() < size:
        vars(x)["reserve"] = reserve = x.new_empty(rules.capacity(x.shape, shape[0], growth_pct))
        reserve[: x.numel()] = x.flatten()
    x.data = reserve[:size].view(shape)
    return x[rows:]
