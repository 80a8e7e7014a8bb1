"""Pooling over boxes in an image, which torch itself lacks."""

import functools

import torch
from torch import Tensor

from ..rules import Shape
from ..rules import regions as rules
from .base import TorchBase
from .sampling import Tap, linear_taps, weighted_pixels, widened


class RegionKernels(TorchBase):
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
        shape = rules.roi_align_shape(
            x.shape, rois.shape, batch_indices.shape, mode, output_height, output_width, sampling_ratio
        )
        half_pixel = rules.is_half_pixel(coordinate_transformation_mode, default=not self._before(16))
        if 0 in shape or not x.numel():
            return x.new_zeros(shape)
        corners = widened(rois) * spatial_scale - half_pixel / 2
        starts, lengths = corners[:, :2], (corners[:, 2:] - corners[:, :2]).clamp(min=0 if half_pixel else 1)
        rows, down = _bin_taps(starts[:, 1], lengths[:, 1], output_height, sampling_ratio, x.shape[2])
        columns, across = _bin_taps(starts[:, 0], lengths[:, 0], output_width, sampling_ratio, x.shape[3])
        # The terms' axes: the sample's row and column, the region, the bin's row and column, the channel.
        rows = [(index[:, None, :, :, None], weight[:, None, :, :, None]) for index, weight in rows]
        columns = [(index[:, :, None], weight[:, :, None]) for index, weight in columns]
        terms = weighted_pixels(widened(x), batch_indices[:, None, None], [rows, columns])
        taken = (down[:, None] & across)[..., None, None, None]
        if mode == "max":
            # As in ONNX's node test, the greatest weighted pixel and not the greatest interpolated value.
            y = functools.reduce(torch.maximum, terms).where(taken, -torch.inf).amax((0, 1))
        else:
            y = functools.reduce(torch.add, terms).where(taken, 0).sum((0, 1)) / taken.sum((0, 1))
        return y.movedim(-1, 1).to(x.dtype)

    def max_roi_pool(self, x: Tensor, rois: Tensor, *, pooled_shape: Shape, spatial_scale: float = 1.0) -> Tensor:
        shape = rules.roi_pool_shape(x.shape, rois.shape, pooled_shape)
        if 0 in shape or not x.numel():
            return x.new_zeros(shape)
        corners = (widened(rois[:, 1:]) * spatial_scale).double()
        corners = (corners + corners.sign() / 2).long()
        rows, tall = _bin_indices(corners[:, 1], corners[:, 3], shape[2], x.shape[2])
        columns, wide = _bin_indices(corners[:, 0], corners[:, 2], shape[3], x.shape[3])
        windows = x.movedim(1, -1)[rois[:, 0, None, None].long(), rows[:, None, :, :, None], columns[:, :, None]]
        return windows.amax((0, 1)).movedim(-1, 1).where(tall[:, None, :, None] & wide[:, None, None], 0)


def _bin_taps(starts: Tensor, lengths: Tensor, bins: int, ratio: int, size: int) -> tuple[list[Tap], Tensor]:
    """Along one axis, the taps of each sample, region and bin; and which samples each region takes."""
    steps = (lengths / bins)[:, None]
    counts = torch.full_like(steps, ratio) if ratio else steps.ceil().clamp(min=1)
    samples = torch.arange(int(counts.max()), device=steps.device).view(-1, 1, 1)
    positions = starts[:, None] + torch.arange(bins, device=steps.device) * steps + (samples + 0.5) * steps / counts
    near = (positions >= -1) & (positions <= size)
    taps = linear_taps(positions.clamp(0, size - 1))
    return [(index, weight * near) for index, weight in taps], (samples < counts)[..., 0]


def _bin_indices(first: Tensor, last: Tensor, bins: int, size: int) -> tuple[Tensor, Tensor]:
    """Along one axis, the indices in each region and bin, the last one repeated; and which bins have any."""
    edges = (last - first + 1).clamp(min=1)[:, None] * torch.arange(bins + 1, device=first.device)
    starts = (first[:, None] + edges[:, :-1] // bins).clamp(0, size)
    stops = (first[:, None] + (edges[:, 1:] + bins - 1) // bins).clamp(0, size)
    steps = torch.arange(max(int((stops - starts).max()), 1), device=first.device).view(-1, 1, 1)
    return torch.minimum(starts + steps, stops - 1).clamp(min=0), stops > starts
