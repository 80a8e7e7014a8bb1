"""Axes and shapes for the operators that reduce or scan."""

from . import Host, Shape, normalise_axis, require


def reduced_axes(rank: int, axes: Host | list[int] | None, noop_with_empty_axes: int) -> tuple[int, ...]:
    """The axes to reduce, ascending. One that is named twice is reduced once. As an attribute, `axes` is a list."""
    named = axes if axes is None or isinstance(axes, list) else axes.ravel().tolist()
    if not named:
        return () if noop_with_empty_axes else tuple(range(rank))
    return tuple(sorted({normalise_axis(axis, rank) for axis in named}))


def reduced_shape(shape: Shape, axes: Shape, keepdims: int) -> tuple[int, ...]:
    if keepdims:
        return tuple([1 if axis in axes else extent for axis, extent in enumerate(shape)])
    return tuple([extent for axis, extent in enumerate(shape) if axis not in axes])


def searched_axis(shape: Shape, axis: int) -> int:
    """The axis along which ArgMax and ArgMin look."""
    axis = normalise_axis(axis, len(shape))
    require(shape[axis] > 0, "an empty axis has no index to return")
    return axis


def scanned_axis(rank: int, axis: Host) -> int:
    require(axis.ndim == 0, "axis must be 0-d")
    return normalise_axis(int(axis), rank)
