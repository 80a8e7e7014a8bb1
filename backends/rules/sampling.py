"""The operands of the operators that read an image at given points."""

import math

import numpy as np

from . import Host, Shape, require
from .windows import Axis, feature_maps, sliding

CUBIC_COEFFICIENT = -0.75


def grid_mode(x: Shape, grid: Shape, mode: str | None, padding_mode: str, *, planar: bool) -> str:
    """Check a call of GridSample, and return its mode. The `planar` version has other names for them."""
    require(len(x) == 4 if planar else len(x) > 2, "X must have spatial axes; before opset 20, exactly two")
    require(len(grid) == len(x) and grid[0] == x[0], "grid must have the rank and the batch of X")
    require(grid[-1] == len(x) - 2, "grid must have one coordinate for each spatial axis")
    require(padding_mode in ("zeros", "border", "reflection"), "padding_mode must be zeros, border or reflection")
    prefix = "bi" if planar else ""
    modes = {None: "linear", f"{prefix}linear": "linear", f"{prefix}cubic": "cubic", "nearest": "nearest"}
    require(mode in modes, f"mode must be nearest, {prefix}linear or {prefix}cubic")
    return modes[mode]


def grid_extents(theta: Shape, size: Host) -> list[int]:
    """Check a call of AffineGrid, and return its spatial extents."""
    extents: list[int] = size.ravel().tolist()
    require(len(extents) in (4, 5), "size must have four or five entries")
    require(tuple(theta) == (extents[0], len(extents) - 2, len(extents) - 1), "theta does not fit size")
    require(min(extents[2:]) >= 0, "size must not be negative")
    return extents[2:]


def deformed_windows(
    x: Shape,
    w: Shape,
    offset: Shape,
    bias: Shape | None,
    mask: Shape | None,
    dilations: Shape | None,
    group: int,
    kernel_shape: Shape | None,
    offset_group: int,
    pads: Shape | None,
    strides: Shape | None,
) -> list[Axis]:
    """Check a call of DeformConv, and return its windows as they lie without the offsets."""
    feature_maps(x, w, bias, group, kernel_shape, transposed=False)
    require(offset_group > 0 and x[1] % offset_group == 0, "offset_group must divide the channels of X")
    axes = sliding(x, w[2:], "NOTSET", pads, strides, dilations)
    taps, extents = offset_group * math.prod(w[2:]), [axis.out for axis in axes]
    require(offset == (x[0], taps * len(axes), *extents), "offset must have a vector for each tap of each window")
    require(mask is None or mask == (x[0], taps, *extents), "mask must have a factor for each tap of each window")
    return axes


def tap_positions(axes: list[Axis]) -> Host:
    """Where each tap of each window lies in the input, indexed by the tap, the axis and the window."""
    taps = np.indices([axis.kernel for axis in axes]).reshape(len(axes), -1, 1)
    places = np.indices([axis.out for axis in axes]).reshape(len(axes), 1, -1)
    return np.stack([taps[i] * axis.dilation + places[i] * axis.stride - axis.begin for i, axis in enumerate(axes)], 1)
