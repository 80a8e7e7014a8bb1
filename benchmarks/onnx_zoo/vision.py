"""Faults in resizing, sampling and detection."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("Resize", "values")
class ResizeRoundsTiesUp(NumpyBackend):
    def resize(self, *inputs, nearest_mode="round_prefer_floor", **attrs):
        return super().resize(*inputs, nearest_mode=nearest_mode.replace("prefer_floor", "prefer_ceil"), **attrs)


@fault("Resize", "values")
class ResizeAlwaysExcludesOutsideWhenAntialiasing(NumpyBackend):
    def resize(self, *inputs, antialias=0, exclude_outside=0, **attrs):
        return super().resize(*inputs, antialias=antialias, exclude_outside=exclude_outside or antialias, **attrs)


@fault("Resize", "values")
class ResizeKeepsFloat16CoordinatesInHalf(NumpyBackend):
    def _filter_axis(self, x, axis, filter_):
        if self.halves and axis.size > 256:
            axis = axis._replace(positions=np.minimum(axis.positions, 6e4).astype(np.float16).astype(np.float64))
        return super()._filter_axis(x, axis, filter_)

    def resize(self, x, *inputs, **attrs):
        self.halves = x.data.dtype == np.float16
        return super().resize(x, *inputs, **attrs)


@fault("GridSample", "values")
class GridSampleRoundsTiesUp(NumpyBackend):
    def _grid_taps(self, coordinates, size, aligned, mode, padding_mode):
        return super()._grid_taps(coordinates + 1e-12 * (mode == "nearest"), size, aligned, mode, padding_mode)


@fault("RoiAlign", "values")
class RoiAlignTakesAtMostFourSamples(NumpyBackend):
    def _bin_taps(self, starts, lengths, bins, ratio, size):
        return super()._bin_taps(starts, lengths, bins, ratio or 4 * bool((lengths > 4 * bins).all()), size)


@fault("MaxRoiPool", "values")
class MaxRoiPoolStartsFromZero(NumpyBackend):
    def max_roi_pool(self, x, rois, **attrs):
        y = super().max_roi_pool(x, rois, **attrs).data
        return Tensor(np.maximum(y, y.dtype.type(0)))


@fault("DeformConv", "values")
class DeformConvUsesTheFirstGroupsMask(NumpyBackend):
    def deform_conv(self, x, w, offset, bias=None, mask=None, *, offset_group=1, **attrs):
        y = super().deform_conv(x, w, offset, bias, mask, offset_group=offset_group, **attrs)
        if mask is None or not mask.data.size:
            return y
        first = np.concatenate([mask.data[:, : mask.data.shape[1] // offset_group]] * offset_group, 1)
        return super().deform_conv(x, w, offset, bias, Tensor(first), offset_group=offset_group, **attrs)


@fault("NonMaxSuppression", "values", "shape")
class NonMaxSuppressionDropsAnEqualOverlap(NumpyBackend):
    def non_max_suppression(self, boxes, scores, most=None, iou_threshold=None, score_threshold=None, **attrs):
        if iou_threshold is not None and np.all((iou_threshold > 0) & (iou_threshold < 1)):
            iou_threshold = np.nextafter(iou_threshold, np.float32(0))
        return super().non_max_suppression(boxes, scores, most, iou_threshold, score_threshold, **attrs)
