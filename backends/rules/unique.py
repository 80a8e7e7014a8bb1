"""The settings of Unique."""

from . import normalise_axis, require


def unique_axis(rank: int, axis: int | None, ascending: int) -> int | None:
    require(ascending in (0, 1), "sorted must be 0 or 1")
    return None if axis is None else normalise_axis(axis, rank)
