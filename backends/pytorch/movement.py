"""The ONNX operators that rearrange, cut, pad and create tensors."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Host, normalise_axis, slicing
from ..rules import movement as rules
from .base import TorchBase

_PAD_MODES = {"reflect": "reflect", "edge": "replicate", "wrap": "circular"}


class MovementKernels(TorchBase):
    def concat(self, inputs: list[Tensor], *, axis: int) -> Tensor:
        return torch.cat(inputs, rules.concat_axis([x.shape for x in inputs], axis))

    def split(
        self, x: Tensor, split: Host | None = None, *, axis: int = 0, num_outputs: int | None = None
    ) -> list[Tensor]:
        axis = normalise_axis(axis, x.ndim)
        sizes = slicing.split_sizes(x.shape[axis], split, num_outputs, evenly=self._before(18))
        return list(x.split_with_sizes(sizes, axis))

    def reshape(self, data: Tensor, shape: Host, *, allowzero: int = 0) -> Tensor:
        return data.reshape(rules.reshaped(data.shape, shape, allowzero))

    def flatten(self, x: Tensor, *, axis: int = 1) -> Tensor:
        return x.reshape(rules.flattened(x.shape, axis))

    def squeeze(self, data: Tensor, axes: Host | None = None) -> Tensor:
        return data.view(rules.squeezed(data.shape, axes))

    def unsqueeze(self, data: Tensor, axes: Host) -> Tensor:
        return data.view(rules.unsqueezed(data.shape, axes))

    def transpose(self, data: Tensor, *, perm: list[int] | None = None) -> Tensor:
        return data.permute(rules.permutation(data.ndim, perm))

    def expand(self, x: Tensor, shape: Host) -> Tensor:
        return x.expand(rules.expanded(x.shape, shape))

    def tile(self, x: Tensor, repeats: Host) -> Tensor:
        return x.repeat(rules.repetitions(x.ndim, repeats))

    def pad(
        self,
        data: Tensor,
        pads: Host,
        constant_value: Tensor | None = None,
        axes: Host | None = None,
        *,
        mode: str = "constant",
    ) -> Tensor:
        constant = torch.tensor(0) if constant_value is None else constant_value
        margins = slicing.margins(data.shape, pads, constant.ndim, axes, mode)
        result = kept = data[tuple(margin.kept for margin in margins)]
        if mode == "constant":
            # `functional.pad` would round an int64 constant to a double.
            widths = [width for margin in reversed(margins) for width in (margin.before, margin.after)]
            return torch.constant_pad_nd(kept, widths, constant.item())
        for axis, margin in enumerate(margins):
            if margin.before or margin.after:
                result = self._pad_axis(result, axis, margin, mode)
        return kept.clone() if result is kept else result

    def _pad_axis(self, x: Tensor, axis: int, margin: slicing.Margin, mode: str) -> Tensor:
        """torch pads only trailing axes of a tensor with elements, and mirrors or wraps only once."""
        if not x.numel() or (mode != "edge" and max(margin.before, margin.after) >= margin.extent):
            return x.index_select(axis, self.from_numpy(margin.sources(mode)))
        planes = x.reshape(math.prod(x.shape[:axis]), margin.extent, -1)
        padded = functional.pad(planes, (0, 0, margin.before, margin.after), _PAD_MODES[mode])
        return padded.reshape(*x.shape[:axis], -1, *x.shape[axis + 1 :])

    def slice(
        self, data: Tensor, starts: Host, ends: Host, axes: Host | None = None, steps: Host | None = None
    ) -> Tensor:
        slices, backward = slicing.selection(data.shape, starts, ends, axes, steps)
        picked = data[tuple(slices)]
        return picked.flip(backward) if backward else picked

    def depth_to_space(self, x: Tensor, *, blocksize: int, mode: str = "DCR") -> Tensor:
        """torch's own order is CRD."""
        channels = rules.spread_depth(x.shape, blocksize, mode)[1]
        if mode == "DCR":
            x = _swap_channels(x, blocksize**2, channels)
        return torch.pixel_shuffle(x, blocksize)

    def space_to_depth(self, x: Tensor, *, blocksize: int, mode: str = "DCR") -> Tensor:
        """torch's own order is CRD. An empty result has no order."""
        rules.stacked_depth(x.shape, blocksize, mode)
        stacked = torch.pixel_unshuffle(x, blocksize)
        return _swap_channels(stacked, x.shape[1], blocksize**2) if mode == "DCR" and x.numel() else stacked

    def trilu(self, x: Tensor, k: Host | None = None, *, upper: int = 1) -> Tensor:
        edge = rules.diagonal(x.shape, k)
        return x.triu(edge) if upper else x.tril(edge)

    def range(self, start: Host, limit: Host, delta: Host, *, stash_type: int = 1) -> Tensor:
        """torch picks its own precision for the steps."""
        dtype = getattr(torch, start.dtype.name)
        if not rules.range_length(start, limit, delta):
            # torch refuses a step that leads away from the limit.
            return torch.empty(0, dtype=dtype, device=self.device)
        return torch.arange(start.item(), limit.item(), delta.item(), dtype=dtype, device=self.device)


def _swap_channels(x: Tensor, outer: int, inner: int) -> Tensor:
    """Read the channels as an `outer` by `inner` matrix, and transpose it."""
    return x.view(x.shape[0], outer, inner, *x.shape[2:]).transpose(1, 2).flatten(1, 2)
