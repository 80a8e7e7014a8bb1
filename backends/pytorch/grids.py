"""Sampling grids: making them, and reading an image through them."""

import functools

import torch
from torch import Tensor
from torch.nn import functional

from ..rules import Host
from ..rules import sampling as rules
from .base import TorchBase
from .sampling import Tap, cubic_taps, linear_taps, saturated, weighted_pixels, widened

_MODES = {"linear": "bilinear", "cubic": "bicubic", "nearest": "nearest"}


class GridKernels(TorchBase):
    def affine_grid(self, theta: Tensor, size: Host, *, align_corners: int = 0) -> Tensor:
        extents = rules.grid_extents(theta.shape, size)
        if 0 in extents or not len(theta):
            return theta.new_zeros((len(theta), *extents, len(extents)))
        return torch.affine_grid_generator(theta, [len(theta), 1, *extents], bool(align_corners))

    def grid_sample(
        self, x: Tensor, grid: Tensor, *, align_corners: int = 0, mode: str | None = None, padding_mode: str = "zeros"
    ) -> Tensor:
        mode = rules.grid_mode(x.shape, grid.shape, mode, padding_mode, planar=self._before(20))
        shape, dtype, aligned = (*x.shape[:2], *grid.shape[1:-1]), x.dtype, bool(align_corners)
        if 0 in shape or not x.numel():
            return x.new_zeros(shape)
        if x.ndim == 3:
            x, grid = x.unsqueeze(2), functional.pad(grid.unsqueeze(1), [0, 1])
        native = x.ndim == 4 or (x.ndim == 5 and mode != "cubic")
        if x.dtype != grid.dtype or not native:
            x = widened(x)
            x = x.to(torch.promote_types(x.dtype, grid.dtype))
            grid = grid.to(x.dtype)
        if native:
            y = functional.grid_sample(x, grid, _MODES[mode], padding_mode, aligned)
        else:
            taps = [_taps(grid[..., -1 - i], size, aligned, mode, padding_mode) for i, size in enumerate(x.shape[2:])]
            batch = torch.arange(len(x), device=x.device).view(-1, *[1] * len(taps))
            y = functools.reduce(torch.add, weighted_pixels(x, batch, taps)).movedim(-1, 1)
        return (y.to(dtype) if dtype.is_floating_point else saturated(y, dtype)).reshape(shape)


def _taps(coordinates: Tensor, size: int, aligned: bool, mode: str, padding_mode: str) -> list[Tap]:
    positions = (coordinates + 1) * (size - aligned) / 2 - (not aligned) / 2
    if mode == "nearest":
        taps = [(positions.round(), torch.ones_like(positions))]
    else:
        taps = linear_taps(positions) if mode == "linear" else cubic_taps(positions)
    if padding_mode == "reflection":
        period = max(2 * (size - aligned), 1)
        folded = [(index % period, weight) for index, weight in taps]
        return [(torch.where(index < size, index, period - (not aligned) - index), weight) for index, weight in folded]
    return taps if padding_mode == "zeros" else [(index.clamp(0, size - 1), weight) for index, weight in taps]
