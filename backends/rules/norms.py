"""Checks and defaults for the operators that take norms or statistics over groups, windows and listed axes."""

from . import Shape, normalise_axis, require
from .normalisation import check_channels

LRN_ALPHA = 9.999999747378752e-05
"""1e-4 as a float32."""
DEVIATION_EPSILON = 9.999999717180685e-10
"""1e-9 as a float32."""


def channels_per_parameter(shape: Shape, scale: Shape, bias: Shape, groups: int, *, by_group: bool) -> int:
    """Check a GroupNormalization, and return how many channels share each scale and each bias."""
    check_channels(shape)
    require(groups > 0 and shape[1] % groups == 0, "num_groups must be positive, and divide the channels")
    length = groups if by_group else shape[1]
    require(scale == bias == (length,), f"scale and bias must be 1-D, with {length} values")
    return shape[1] // groups if by_group else 1


def neighbours(shape: Shape, size: int) -> tuple[int, int]:
    """How many channels before and after its own lie in an element's region."""
    check_channels(shape)
    require(size > 0, "size must be positive")
    return min((size - 1) // 2, shape[1]), min(size // 2, shape[1])


def norm_axis(rank: int, axis: int, p: int) -> int:
    require(p in (1, 2), "p must be 1 or 2")
    return normalise_axis(axis, rank)


def check_order(p: int) -> None:
    require(p > 0, "p must be positive")


def statistics_axes(rank: int, axes: Shape) -> tuple[int, ...]:
    """An empty list stands for all axes."""
    return tuple(sorted({normalise_axis(axis, rank) for axis in axes} or range(rank)))
