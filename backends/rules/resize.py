"""The geometry of Resize: each axis' new length, and which elements of the input each new element reads."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from . import Host, Shape, normalise_axis, require

_TRANSFORMATIONS = ("half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize")
_ROUNDINGS: dict[str, Callable[[Host], Host]] = {
    "round_prefer_floor": lambda positions: np.ceil(positions - 0.5),
    "round_prefer_ceil": lambda positions: np.floor(positions + 0.5),
    "floor": np.floor,
    "ceil": np.ceil,
}


class Axis(NamedTuple):
    """An axis along which the output is no plain copy of the input."""

    number: int
    size: int
    """The input's extent."""
    scale: float
    positions: Host
    """Where in the input each element of the output lies."""

    @property
    def outside(self) -> Host:
        return (self.positions < 0) | (self.positions > self.size - 1)


class Filter(NamedTuple):
    """How the elements around a position are combined."""

    mode: str
    nearest_mode: str
    cubic_coeff_a: float
    antialias: int
    exclude_outside: int

    def check(self) -> None:
        require(self.mode in ("nearest", "linear", "cubic"), "mode must be nearest, linear or cubic")
        require(self.mode != "nearest" or self.nearest_mode in _ROUNDINGS, "nearest_mode is not one of its four values")

    def nearest(self, axis: Axis) -> Host:
        """The index that each element of the output copies."""
        indices: Host = _ROUNDINGS[self.nearest_mode](axis.positions).clip(0, axis.size - 1).astype(np.int64)
        return indices

    def taps(self, axis: Axis) -> tuple[Host, Host]:
        """Indices and their weights, with a column for each element of the output."""
        shrink = min(axis.scale, 1.0) if self.antialias else 1.0
        reach = math.ceil((1 if self.mode == "linear" else 2) / shrink)
        indices = np.floor(axis.positions) + np.arange(1 - reach, reach + 1)[:, None]
        distances = np.abs(indices - axis.positions) * shrink
        weights = np.maximum(1 - distances, 0) if self.mode == "linear" else self._cubic(distances)
        inside = indices.clip(0, axis.size - 1)
        if self.exclude_outside:
            weights = np.where(inside == indices, weights, 0)
        totals = weights.sum(0)
        return inside.astype(np.int64), weights / np.where(totals == 0, 1, totals)

    def _cubic(self, distances: Host) -> Host:
        a, d = self.cubic_coeff_a, np.minimum(distances, 2)
        return np.asarray(np.where(d < 1, (d - 1) * ((a + 2) * d * d - d - 1), a * (d - 1) * (d - 2) ** 2))


def resizing(
    shape: Shape,
    roi: Host | None,
    scales: Host | None,
    sizes: Host | None,
    axes: Shape | None,
    policy: str,
    transformation: str,
    *,
    symmetric: bool,
) -> tuple[list[int], list[Axis]]:
    """The output's shape and the axes to resample, those that shrink most first. An empty input is one left out."""
    known = transformation in _TRANSFORMATIONS or (symmetric and transformation == "half_pixel_symmetric")
    require(known, "coordinate_transformation_mode is not one of its values")
    named = [normalise_axis(axis, len(shape)) for axis in (range(len(shape)) if axes is None else axes)]
    targets = _targets([shape[axis] for axis in named], _listed(scales), _listed(sizes), policy)
    crop = [0.0] * len(named) + [1.0] * len(named)
    if transformation == "tf_crop_and_resize":
        crop = _listed(roi)
        require(len(crop) == 2 * len(named), "roi must have a start and an end for each axis")
    resized, changed = list(shape), []
    for axis, (length, _) in zip(named, targets, strict=True):
        resized[axis] = length
    if 0 in resized:
        return resized, []
    require(0 not in shape, "an empty axis cannot be enlarged")
    for place, (axis, (length, scale)) in enumerate(zip(named, targets, strict=True)):
        start, end = crop[place :: len(named)]
        if (length, scale, start, end) != (shape[axis], 1, 0, 1):
            positions = _positions(shape[axis], length, scale, start, end, transformation)
            changed.append(Axis(axis, shape[axis], scale, positions))
    return resized, sorted(changed, key=lambda axis: len(axis.positions) / axis.size)


def _listed(values: Host | None) -> list[float]:
    return [] if values is None else list(values.ravel().tolist())


def _targets(lengths: list[int], scales: list[float], sizes: list[float], policy: str) -> list[tuple[int, float]]:
    """The new length and the scale of each named axis."""
    require(bool(scales) != bool(sizes), "exactly one of scales and sizes must be given")
    require(len(scales or sizes) == len(lengths), "scales or sizes must have one value for each axis")
    if scales:
        require(all(0 < scale < math.inf for scale in scales), "scales must be positive")
        return [(int(np.float32(n * scale)), scale) for n, scale in zip(lengths, scales, strict=True)]
    require(min(sizes) >= 0, "sizes must not be negative")
    require(policy in ("stretch", "not_larger", "not_smaller"), "keep_aspect_ratio_policy is not one of its values")
    ratios = [size / n if n else 1.0 for size, n in zip(sizes, lengths, strict=True)]
    if policy == "stretch":
        return [(int(size), ratio) for size, ratio in zip(sizes, ratios, strict=True)]
    scale = min(ratios) if policy == "not_larger" else max(ratios)
    return [(int(n * scale + 0.5), scale) for n in lengths]


def _positions(size: int, length: int, scale: float, start: float, end: float, transformation: str) -> Host:
    steps = np.arange(length, dtype=np.float64)
    if transformation == "tf_crop_and_resize" and length == 1:
        return steps + (start + end) * (size - 1) / 2
    if transformation in ("tf_crop_and_resize", "align_corners"):
        return (start * steps[::-1] + end * steps) * (size - 1) / max(length - 1, 1)
    if transformation == "asymmetric":
        return steps / scale
    if transformation == "pytorch_half_pixel" and length == 1:
        return steps
    centring = (size - length / scale) / 2 if transformation == "half_pixel_symmetric" else 0
    return (steps + 0.5) / scale - 0.5 + centring
