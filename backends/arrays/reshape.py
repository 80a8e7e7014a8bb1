"""Operators that regroup, cut, join and grow tensors."""

import math

import numpy as np

from ..rules import Host, Shape, check_target
from ..rules import reshape as rules
from .base import Array, ArrayBase, Tensor
from .movement import cut


class ReshapeKernels(ArrayBase):
    def prepend_dim(self, x: Tensor, *, dim_size: int = 0, out: Tensor | None = None) -> Tensor:
        return _regroup(x, rules.prepended(x.data.shape, dim_size), out)

    def merge_dim(self, x: Tensor, *, out: Tensor | None = None) -> Tensor:
        return _regroup(x, rules.merged(x.data.shape), out)

    def depth_split(self, x: Tensor, dimensions: Host, *, order: str = "NHWC") -> list[Tensor]:
        axis = rules.depth_axis(order)
        depths = rules.split_depths(x.data.shape, dimensions, axis)
        return [Tensor(part.copy()) for part in cut(x.data, depths, axis)]

    def depth_concat(self, inputs: list[Tensor], *, order: str = "NHWC") -> tuple[Tensor, Host]:
        axis = rules.depth_axis(order)
        arrays = [x.data for x in inputs]
        depths = rules.joined_depths([a.shape for a in arrays], [a.dtype for a in arrays], axis)
        return Tensor(self.xp.concatenate(arrays, axis)), np.array(depths, np.int32)

    def channel_shuffle(self, x: Tensor, *, group: int = 1, order: str = "NCHW") -> Tensor:
        shape = x.data.shape
        axis = rules.shuffled_axis(shape, group, order)
        if not x.data.size:
            return Tensor(x.data.copy())
        groups = x.data.reshape(*shape[:axis], group, -1, *shape[axis + 1 :])
        return Tensor(groups.swapaxes(axis, axis + 1).copy().reshape(shape))

    def append(self, x: Tensor, rows: Tensor, *, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        old, new = x.data, rows.data
        if count := rules.joined_extents([old.shape, new.shape], [old.dtype, new.dtype], 0)[1]:
            self._grow(x, count, rules.APPEND_GROWTH_PCT)[...] = new
        return x

    def extend_tensor(self, x: Tensor, indices: Tensor, *, growthPct: int = 40, out: Tensor | None = None) -> Tensor:
        check_target(out, x)
        rules.check_extension(x.data.shape, indices.data.shape, indices.data.dtype.name)
        if indices.data.size:
            missing = indices.data.max().item() + 1 - x.data.size
            if missing > 0:
                self._grow(x, missing, growthPct).fill(0)
        return x

    def _grow(self, x: Tensor, count: int, growth_pct: int) -> Array:
        """Add `count` rows to `x`, from its spare capacity if it has enough, and return them unwritten."""
        old = x.data
        shape = (old.shape[0] + count, *old.shape[1:])
        size = math.prod(shape)
        if x.reserve is None or x.reserve.size < size:
            x.reserve = self.xp.empty(rules.capacity(old.shape, shape[0], growth_pct), old.dtype)
            x.reserve[: old.size] = old.ravel()
        x.data = x.reserve[:size].reshape(shape)
        return x.data[old.shape[0] :]


def _regroup(x: Tensor, shape: Shape, out: Tensor | None) -> Tensor:
    if out is None:
        return Tensor(x.data.copy().reshape(shape))
    check_target(out, x)
    x.data = x.data.reshape(shape)
    return x
