"""Checks on shapes and attributes that every built-in backend needs. They never touch device data."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

Shape: TypeAlias = Sequence[int]
Host: TypeAlias = NDArray[Any]
"""A value that is a NumPy array whatever the device."""


def require(condition: object, message: str) -> None:
    """Reject the call as InvalidArgument unless `condition` holds."""
    if not condition:
        raise ValueError(message)


def normalise_axis(axis: int, rank: int) -> int:
    """Return an axis in `[-rank, rank)` as one in `[0, rank)`."""
    if not -rank <= axis < rank:
        raise ValueError(f"axis {axis} is outside a tensor of rank {rank}")
    return axis % rank


def check_target(out: object, x: object) -> None:
    """An in-place call names its own input as the target."""
    require(out is x, "out must be the first input itself")


def broadcast(first: Shape, second: Shape) -> tuple[int, ...]:
    """The shape that two shapes broadcast to."""
    if len(first) < len(second):
        first, second = second, first
    if not second or first == second:
        return tuple(first)
    shape = list(first)
    for axis, extent in enumerate(second, len(first) - len(second)):
        if shape[axis] == 1:
            shape[axis] = extent
        elif extent != 1 and extent != shape[axis]:
            raise ValueError(f"shapes {tuple(first)} and {tuple(second)} do not broadcast")
    return tuple(shape)


def check_broadcasts_to(shape: Shape, target: Shape) -> None:
    """One-way broadcasting: `shape` may stretch, `target` may not."""
    if broadcast(shape, target) != tuple(target):
        raise ValueError(f"shape {tuple(shape)} does not broadcast to {tuple(target)}")
