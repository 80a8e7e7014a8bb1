"""Resize, one axis at a time."""

import numpy as np

from ..rules import Host, Shape
from ..rules.resize import Axis, Filter, resizing
from .base import FLOATS, Array, ArrayBase, Tensor, widen
from .sampling import saturated


class ResizeKernels(ArrayBase):
    def resize(
        self,
        x: Tensor,
        roi: Host | None = None,
        scales: Host | None = None,
        sizes: Host | None = None,
        *,
        antialias: int = 0,
        axes: Shape | None = None,
        coordinate_transformation_mode: str = "half_pixel",
        cubic_coeff_a: float = -0.75,
        exclude_outside: int = 0,
        extrapolation_value: float = 0.0,
        keep_aspect_ratio_policy: str = "stretch",
        mode: str = "nearest",
        nearest_mode: str = "round_prefer_floor",
    ) -> Tensor:
        xp, y, dtype, transformation = self.xp, x.data, x.data.dtype, coordinate_transformation_mode
        filter_ = Filter(mode, nearest_mode, cubic_coeff_a, antialias, exclude_outside)
        filter_.check()
        shape, changed = resizing(
            y.shape, roi, scales, sizes, axes, keep_aspect_ratio_policy, transformation, symmetric=not self._before(19)
        )
        if not changed:
            return Tensor(xp.zeros(shape, dtype) if 0 in shape else y.copy())
        if mode == "nearest":
            for axis in changed:
                y = y.take(xp.asarray(filter_.nearest(axis)), axis.number)
        else:
            y = widen(y) if dtype in FLOATS else y.astype(np.float64)
            for axis in changed:
                y = self._filter_axis(y, axis, filter_)
            y = y.astype(dtype, copy=False) if dtype in FLOATS else saturated(xp, xp.rint(y), dtype)
        if transformation == "tf_crop_and_resize":
            fill = xp.asarray(extrapolation_value).astype(dtype)
            for axis in changed:
                y = xp.where(xp.asarray(axis.outside).reshape(_along(axis, y.ndim)), fill, y)
        return Tensor(y)

    def _filter_axis(self, x: Array, axis: Axis, filter_: Filter) -> Array:
        indices, weights = filter_.taps(axis)
        terms = x.take(self.xp.asarray(indices), axis.number)
        terms *= self.xp.asarray(weights, x.dtype).reshape(len(weights), *_along(axis, x.ndim))
        return terms.sum(axis.number)


def _along(axis: Axis, rank: int) -> list[int]:
    """The shape in which a vector broadcasts along the axis."""
    return [-1] + [1] * (rank - axis.number - 1)
