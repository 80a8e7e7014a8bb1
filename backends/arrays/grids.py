"""Sampling grids: making them, and reading an image through them."""

import functools
import operator

import numpy as np

from ..rules import Host
from ..rules import sampling as rules
from .base import FLOATS, Array, ArrayBase, Tensor, widen
from .sampling import Tap, cubic_taps, linear_taps, saturated, weighted_pixels


class GridKernels(ArrayBase):
    def affine_grid(self, theta: Tensor, size: Host, *, align_corners: int = 0) -> Tensor:
        xp, matrices = self.xp, widen(theta.data)
        extents = rules.grid_extents(matrices.shape, size)
        rank = len(extents)
        columns = matrices.reshape(len(matrices), *[1] * rank, rank, rank + 1)
        grid = columns[..., rank]
        for place, extent in enumerate(reversed(extents)):
            centres = (2 * xp.arange(extent) + 1 - extent) / max(extent - bool(align_corners), 1)
            grid = grid + columns[..., place] * centres.astype(matrices.dtype).reshape(extent, *[1] * (place + 1))
        return self._tensor(grid, theta.data.dtype)

    def grid_sample(
        self, x: Tensor, grid: Tensor, *, align_corners: int = 0, mode: str | None = None, padding_mode: str = "zeros"
    ) -> Tensor:
        xp, images, dtype = self.xp, x.data, x.data.dtype
        mode = rules.grid_mode(images.shape, grid.data.shape, mode, padding_mode, planar=self._before(20))
        shape = (*images.shape[:2], *grid.data.shape[1:-1])
        if 0 in shape or not images.size:
            return Tensor(xp.zeros(shape, dtype))
        points = grid.data.astype(np.float64).reshape(len(images), -1, images.ndim - 2)
        taps = [
            self._grid_taps(points[..., -1 - place], size, bool(align_corners), mode, padding_mode)
            for place, size in enumerate(images.shape[2:])
        ]
        images = widen(images) if dtype in FLOATS or mode == "nearest" else images.astype(np.float64)
        y = functools.reduce(operator.iadd, weighted_pixels(xp, images, xp.arange(len(images))[:, None], taps))
        y = y.swapaxes(1, 2).reshape(shape)
        return self._tensor(y if dtype in FLOATS or mode == "nearest" else saturated(xp, y, dtype), dtype)

    def _grid_taps(self, coordinates: Array, size: int, aligned: bool, mode: str, padding_mode: str) -> list[Tap]:
        xp = self.xp
        positions = (coordinates * (size - aligned) + (size - 1)) / 2
        if mode == "nearest":
            taps = [(xp.rint(positions), xp.ones_like(positions))]
        else:
            taps = linear_taps(xp, positions) if mode == "linear" else cubic_taps(xp, positions)
        if padding_mode == "reflection":
            period = max(2 * (size - aligned), 1)
            folded = [(index % period, weight) for index, weight in taps]
            return [(xp.minimum(index, period - (not aligned) - index), weight) for index, weight in folded]
        return taps if padding_mode == "zeros" else [(xp.clip(index, 0, size - 1), weight) for index, weight in taps]
