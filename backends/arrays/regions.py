"""Pooling over boxes in an image."""

import functools
import operator

import numpy as np

from ..rules import Shape
from ..rules import regions as rules
from .base import Array, ArrayBase, Tensor, widen
from .sampling import Tap, linear_taps, weighted_pixels


class RegionKernels(ArrayBase):
    def roi_align(
        self,
        x: Tensor,
        rois: Tensor,
        batch_indices: Tensor,
        *,
        coordinate_transformation_mode: str | None = None,
        mode: str = "avg",
        output_height: int = 1,
        output_width: int = 1,
        sampling_ratio: int = 0,
        spatial_scale: float = 1.0,
    ) -> Tensor:
        xp, images, batch = self.xp, widen(x.data), batch_indices.data
        shape = rules.roi_align_shape(
            images.shape, rois.data.shape, batch.shape, mode, output_height, output_width, sampling_ratio
        )
        half_pixel = rules.is_half_pixel(coordinate_transformation_mode, default=not self._before(16))
        if 0 in shape or not images.size:
            return Tensor(xp.zeros(shape, x.data.dtype))
        corners = rois.data.astype(np.float64) * spatial_scale - half_pixel / 2
        starts, lengths = corners[:, :2], xp.maximum(corners[:, 2:] - corners[:, :2], 0 if half_pixel else 1)
        rows, down = self._bin_taps(starts[:, 1], lengths[:, 1], output_height, sampling_ratio, images.shape[2])
        columns, across = self._bin_taps(starts[:, 0], lengths[:, 0], output_width, sampling_ratio, images.shape[3])
        # The terms' axes: the sample's row and column, the region, the bin's row and column, the channel.
        rows = [(index[:, None, :, :, None], weight[:, None, :, :, None]) for index, weight in rows]
        columns = [(index[:, :, None], weight[:, :, None]) for index, weight in columns]
        terms = weighted_pixels(xp, images, batch[:, None, None], [rows, columns])
        taken = (down[:, None] & across)[..., None, None, None]
        if mode == "max":
            # As in ONNX's node test, the greatest weighted pixel and not the greatest interpolated value.
            y = xp.where(taken, functools.reduce(xp.maximum, terms), -np.inf).max((0, 1))
        else:
            y = xp.where(taken, functools.reduce(operator.iadd, terms), 0).sum((0, 1)) / taken.sum((0, 1))
        return self._tensor(xp.moveaxis(y, -1, 1), x.data.dtype)

    def _bin_taps(self, starts: Array, lengths: Array, bins: int, ratio: int, size: int) -> tuple[list[Tap], Array]:
        """Along one axis, the taps of each sample, region and bin; and which samples each region takes."""
        xp, steps = self.xp, lengths / bins
        counts = xp.full_like(steps, ratio) if ratio else xp.maximum(xp.ceil(steps), 1)
        samples = xp.arange(int(counts.max()))[:, None]
        positions = starts[:, None] + (xp.arange(bins) + ((samples + 0.5) / counts)[..., None]) * steps[:, None]
        near = (positions >= -1) & (positions <= size)
        taps = linear_taps(xp, xp.clip(positions, 0, size - 1))
        return [(index, weight * near) for index, weight in taps], samples < counts

    def max_roi_pool(self, x: Tensor, rois: Tensor, *, pooled_shape: Shape, spatial_scale: float = 1.0) -> Tensor:
        xp, images = self.xp, widen(x.data)
        shape = rules.roi_pool_shape(images.shape, rois.data.shape, pooled_shape)
        if 0 in shape or not images.size:
            return Tensor(xp.zeros(shape, x.data.dtype))
        regions = rois.data.astype(np.float64)
        corners = regions[:, 1:] * spatial_scale
        corners = xp.trunc(corners + xp.copysign(0.5, corners)).astype(np.int64)
        rows, tall = self._bin_indices(corners[:, 1], corners[:, 3], shape[2], images.shape[2])
        columns, wide = self._bin_indices(corners[:, 0], corners[:, 2], shape[3], images.shape[3])
        batch = regions[:, 0].astype(np.int64)[:, None, None]
        peaks = xp.moveaxis(images, 1, -1)[batch, rows[:, None, :, :, None], columns[:, :, None]].max((0, 1))
        y = xp.where(tall[:, None, :, None] & wide[:, None, None], xp.moveaxis(peaks, -1, 1), 0)
        return self._tensor(y, x.data.dtype)

    def _bin_indices(self, first: Array, last: Array, bins: int, size: int) -> tuple[Array, Array]:
        """Along one axis, the indices in each region and bin, the last one repeated; and which bins have any."""
        xp = self.xp
        edges = xp.maximum(last - first + 1, 1)[:, None] * xp.arange(bins + 1)
        starts = xp.clip(first[:, None] + edges[:, :-1] // bins, 0, size)
        stops = xp.clip(first[:, None] - (-edges[:, 1:] // bins), 0, size)
        steps = xp.arange(max(int((stops - starts).max()), 1))[:, None, None]
        return xp.maximum(xp.minimum(starts + steps, stops - 1), 0), stops > starts
