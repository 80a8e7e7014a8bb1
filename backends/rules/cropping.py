"""The margins of CenterCropPad."""

from . import Host, Shape, normalise_axis, require
from .movement import counts


def centred_margins(shape: Shape, wanted: Host, axes: list[int] | None) -> list[tuple[int, int]]:
    """What each axis gains at its start and at its end; negative where it loses. The end takes an odd element."""
    extents = counts(wanted, "shape")
    named = range(len(shape)) if axes is None else [normalise_axis(axis, len(shape)) for axis in axes]
    require(len(extents) == len(named), "shape must have one entry for each axis")
    margins = [(0, 0)] * len(shape)
    for axis, extent in zip(named, extents, strict=True):
        change = extent - shape[axis]
        before = change // 2 if change > 0 else -(-change // 2)
        margins[axis] = before, change - before
    return margins
