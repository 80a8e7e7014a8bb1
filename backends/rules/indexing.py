"""Shapes and checks for the operators that select elements by index or by condition."""

from . import Host, Shape, normalise_axis, require

_REDUCTIONS = ("none", "add", "mul", "max", "min", "mean")


def check_indices(bounds: tuple[int, int] | None, extent: int) -> bool:
    """Check the lowest and the highest index, if there are any, and say whether one counts from the back."""
    if bounds is None:
        return False
    lowest, highest = bounds
    if lowest < -extent or highest >= extent:
        raise IndexError(f"indices from {lowest} to {highest} do not fit an axis of extent {extent}")
    return lowest < 0


def elements_axis(shape: Shape, indices_shape: Shape, axis: int) -> int:
    """The axis of GatherElements or ScatterElements. On the others, an index's own position is used."""
    axis = normalise_axis(axis, len(shape))
    require(len(indices_shape) == len(shape), "indices must have the rank of data")
    require(
        all(indices_shape[other] <= extent for other, extent in enumerate(shape) if other != axis),
        "indices may be longer than data only along axis",
    )
    return axis


def gathered_axes(shape: Shape, indices_shape: Shape, batch_dims: int) -> int:
    """How many leading axes of data, batch axes included, one of GatherND's tuples fixes."""
    require(0 <= batch_dims < min(len(shape), len(indices_shape)), "batch_dims must be below both ranks")
    require(shape[:batch_dims] == indices_shape[:batch_dims], "the batch extents must match")
    fixed = batch_dims + indices_shape[-1]
    require(batch_dims < fixed <= len(shape), "a tuple must name from one to all of the other axes")
    return fixed


def scattered_axes(shape: Shape, indices_shape: Shape, updates_shape: Shape) -> int:
    """How many leading axes of data one of ScatterND's tuples fixes."""
    require(shape and indices_shape, "data and indices must have a dimension")
    fixed = indices_shape[-1]
    require(fixed <= len(shape), "a tuple must not be longer than the rank of data")
    check_updates(updates_shape, (*indices_shape[:-1], *shape[fixed:]))
    return fixed


def check_updates(shape: Shape, selected: Shape) -> None:
    require(tuple(shape) == tuple(selected), "updates must have the shape of what the indices select")


def check_reduction(reduction: str) -> None:
    require(reduction in _REDUCTIONS, "reduction must be none, add, mul, max, min or mean")


def class_count(depth: Host, values_shape: Shape) -> int:
    require(tuple(values_shape) == (2,), "values must hold the off value and the on value")
    require(depth.shape in ((), (1,)), "depth must be one number")
    count = int(depth.item())
    require(count >= 0, "depth must not be negative")
    return count


def check_compressible(shape: Shape, condition_shape: Shape) -> None:
    require(shape, "the input must have a dimension")
    require(len(condition_shape) == 1, "condition must have rank 1")


def top_count(k: Host, extent: int) -> int:
    require(k.shape == (1,), "K must have shape [1]")
    count: int = k.item()
    require(0 < count <= extent, "K must be positive and no more than the extent of the axis")
    return count
