"""Resize: torch's upsampling where it has the mode, and otherwise one axis at a time."""

from typing import Any

import torch
from torch import Tensor

from ..rules import Host, Shape
from ..rules.resize import Axis, Filter, resizing
from .base import TorchBase
from .sampling import saturated, widened

_NEAREST = {
    ("asymmetric", "floor"): "upsample_nearest",
    ("half_pixel", "round_prefer_ceil"): "_upsample_nearest_exact",
}
_LINEAR = {3: "upsample_linear1d", 4: "upsample_bilinear2d", 5: "upsample_trilinear3d"}


class ResizeKernels(TorchBase):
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
        filter_ = Filter(mode, nearest_mode, cubic_coeff_a, antialias, exclude_outside)
        filter_.check()
        transformation = coordinate_transformation_mode
        shape, changed = resizing(
            x.shape, roi, scales, sizes, axes, keep_aspect_ratio_policy, transformation, symmetric=not self._before(19)
        )
        if not changed:
            return x.new_zeros(shape) if 0 in shape else x.clone()
        if transformation == "pytorch_half_pixel" and all(len(axis.positions) > 1 for axis in changed):
            transformation = "half_pixel"
        if _is_an_image(x, changed) and (name := _native_kernel(x, filter_, transformation)):
            factors = {axis.number: axis.scale for axis in changed}
            corners = [] if mode == "nearest" else [transformation == "align_corners"]
            y: Tensor = getattr(torch.ops.aten, name)(x, shape[2:], *corners, *map(factors.get, range(2, x.ndim)))
            return y
        y = self._copy_nearest(x, changed, filter_) if mode == "nearest" else self._filter_axes(x, changed, filter_)
        if transformation == "tf_crop_and_resize":
            fill = torch.tensor(extrapolation_value, dtype=torch.float64).to(x.dtype).to(self.device)
            for axis in changed:
                y = torch.where(self.from_numpy(axis.outside).view(_along(axis, x.ndim)), fill, y)
        return y

    def _copy_nearest(self, x: Tensor, changed: list[Axis], filter_: Filter) -> Tensor:
        for axis in changed:
            x = self._select(x, axis, filter_.nearest(axis))
        return x

    def _filter_axes(self, x: Tensor, changed: list[Axis], filter_: Filter) -> Tensor:
        y = widened(x)
        for axis in changed:
            indices, weights = filter_.taps(axis)
            factors = torch.from_numpy(weights).to(y.dtype).to(self.device).view(len(weights), *_along(axis, x.ndim))
            y = self._select(y, axis, indices).mul_(factors).sum(axis.number)
        return y.to(x.dtype) if x.is_floating_point() else saturated(y.round_(), x.dtype)

    def _select(self, x: Tensor, axis: Axis, indices: Host) -> Tensor:
        key: Any = (*[slice(None)] * axis.number, self.from_numpy(indices))
        return x[key]


def _is_an_image(x: Tensor, changed: list[Axis]) -> bool:
    """Whether only spatial axes change. torch disregards a scale that keeps an extent or doubles it."""
    return 3 <= x.ndim <= 5 and all(
        axis.number >= 2 and all(axis.scale == n or len(axis.positions) != n * axis.size for n in (1, 2))
        for axis in changed
    )


def _native_kernel(x: Tensor, filter_: Filter, transformation: str) -> str | None:
    """The name of torch's operator for this mode, if it has one."""
    if not (x.is_floating_point() or (x.dtype is torch.uint8 and x.ndim == 4 and x.is_cpu)):
        return None
    if filter_.mode == "nearest":
        name = _NEAREST.get((transformation, filter_.nearest_mode))
        return name and f"{name}{x.ndim - 2}d"
    if filter_.antialias:
        if x.ndim != 4 or transformation != "half_pixel" or not filter_.exclude_outside:
            return None
        return f"_upsample_bi{filter_.mode}2d_aa" if filter_.mode == "linear" or filter_.cubic_coeff_a == -0.5 else None
    if transformation not in ("half_pixel", "align_corners"):
        return None
    if filter_.mode == "linear":
        return _LINEAR[x.ndim]
    plain = x.ndim == 4 and filter_.cubic_coeff_a == -0.75 and not filter_.exclude_outside
    return "upsample_bicubic2d" if plain else None


def _along(axis: Axis, rank: int) -> list[int]:
    """The shape in which a vector broadcasts along the axis."""
    return [-1] + [1] * (rank - axis.number - 1)
