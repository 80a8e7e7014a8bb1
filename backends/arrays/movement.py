"""The ONNX operators that rearrange, cut, pad and create tensors."""

import itertools

import numpy as np

from ..rules import Host, normalise_axis, slicing
from ..rules import movement as rules
from .base import Array, ArrayBase, Tensor, widen


class MovementKernels(ArrayBase):
    def concat(self, inputs: list[Tensor], *, axis: int) -> Tensor:
        arrays = [x.data for x in inputs]
        return Tensor(self.xp.concatenate(arrays, rules.concat_axis([a.shape for a in arrays], axis)))

    def split(
        self, x: Tensor, split: Host | None = None, *, axis: int = 0, num_outputs: int | None = None
    ) -> list[Tensor]:
        axis = normalise_axis(axis, x.data.ndim)
        sizes = slicing.split_sizes(x.data.shape[axis], split, num_outputs, evenly=self._before(18))
        return [Tensor(part) for part in cut(x.data, sizes, axis)]

    def reshape(self, data: Tensor, shape: Host, *, allowzero: int = 0) -> Tensor:
        return Tensor(data.data.reshape(rules.reshaped(data.data.shape, shape, allowzero)))

    def flatten(self, x: Tensor, *, axis: int = 1) -> Tensor:
        return Tensor(x.data.reshape(rules.flattened(x.data.shape, axis)))

    def squeeze(self, data: Tensor, axes: Host | None = None) -> Tensor:
        return Tensor(data.data.reshape(rules.squeezed(data.data.shape, axes)))

    def unsqueeze(self, data: Tensor, axes: Host) -> Tensor:
        return Tensor(data.data.reshape(rules.unsqueezed(data.data.shape, axes)))

    def transpose(self, data: Tensor, *, perm: list[int] | None = None) -> Tensor:
        return Tensor(data.data.transpose(rules.permutation(data.data.ndim, perm)))

    def expand(self, x: Tensor, shape: Host) -> Tensor:
        result = self.xp.empty(rules.expanded(x.data.shape, shape), x.data.dtype)
        result[...] = x.data
        return Tensor(result)

    def tile(self, x: Tensor, repeats: Host) -> Tensor:
        return Tensor(self.xp.tile(x.data, rules.repetitions(x.data.ndim, repeats)))

    def pad(
        self,
        data: Tensor,
        pads: Host,
        constant_value: Tensor | None = None,
        axes: Host | None = None,
        *,
        mode: str = "constant",
    ) -> Tensor:
        constant = self.xp.zeros((), data.data.dtype) if constant_value is None else constant_value.data
        margins = slicing.margins(data.data.shape, pads, constant.ndim, axes, mode)
        kept = data.data[(*(m.kept for m in margins), ...)]
        if mode == "constant":
            result = self.xp.empty([m.before + m.extent + m.after for m in margins], kept.dtype)
            result[...] = constant
            result[(*(slice(m.before, m.before + m.extent) for m in margins), ...)] = kept
            return Tensor(result)
        result = kept.copy()
        for axis, margin in enumerate(margins):
            if margin.before or margin.after:
                result = result.take(self.xp.asarray(margin.sources(mode)), axis)
        return Tensor(result)

    def slice(
        self, data: Tensor, starts: Host, ends: Host, axes: Host | None = None, steps: Host | None = None
    ) -> Tensor:
        slices, backward = slicing.selection(data.data.shape, starts, ends, axes, steps)
        picked = data.data[(*slices, ...)]
        return Tensor(self.xp.flip(picked, tuple(backward)) if backward else picked)

    def depth_to_space(self, x: Tensor, *, blocksize: int, mode: str = "DCR") -> Tensor:
        shape = rules.spread_depth(x.data.shape, blocksize, mode)
        batch, _, height, width = x.data.shape
        if mode == "DCR":
            blocks = x.data.reshape(batch, blocksize, blocksize, shape[1], height, width)
            return Tensor(blocks.transpose(0, 3, 4, 1, 5, 2).reshape(shape))
        blocks = x.data.reshape(batch, shape[1], blocksize, blocksize, height, width)
        return Tensor(blocks.transpose(0, 1, 4, 2, 5, 3).reshape(shape))

    def space_to_depth(self, x: Tensor, *, blocksize: int, mode: str = "DCR") -> Tensor:
        shape = rules.stacked_depth(x.data.shape, blocksize, mode)
        blocks = x.data.reshape(*x.data.shape[:2], shape[2], blocksize, shape[3], blocksize)
        order = (0, 3, 5, 1, 2, 4) if mode == "DCR" else (0, 1, 3, 5, 2, 4)
        return Tensor(blocks.transpose(order).reshape(shape))

    def trilu(self, x: Tensor, k: Host | None = None, *, upper: int = 1) -> Tensor:
        xp, array, wide = self.xp, x.data, widen(x.data)
        edge = rules.diagonal(array.shape, k)
        diagonals = xp.arange(array.shape[-1]) - xp.arange(array.shape[-2])[:, None]
        keep = diagonals >= edge if upper else diagonals <= edge
        return self._tensor(xp.where(keep, wide, xp.zeros((), wide.dtype)), array.dtype)

    def range(self, start: Host, limit: Host, delta: Host, *, stash_type: int = 1) -> Tensor:
        """Floats are counted in float64, whatever `stash_type` asks for."""
        wide = np.int64 if start.dtype.kind == "i" else np.float64
        steps = self.xp.arange(rules.range_length(start, limit, delta), dtype=wide)
        return self._tensor(steps * delta.item() + start.item(), start.dtype)


def cut(array: Array, sizes: list[int], axis: int) -> list[Array]:
    """Views of consecutive parts of `array` along `axis`."""
    edges = itertools.accumulate(sizes, initial=0)
    before = (slice(None),) * axis
    return [array[(*before, slice(*ends))] for ends in itertools.pairwise(edges)]
