"""Checks for the operators that treat each sequence of a batch in its own way."""

import numpy as np

from . import Host, Shape, normalise_axis, require


def reversed_steps(shape: Shape, lengths: Host, batch_axis: int, time_axis: int) -> Host:
    """For each place on ReverseSequence's first two axes, the time step that goes there."""
    require(len(shape) >= 2, "the input must have two dimensions")
    require({batch_axis, time_axis} == {0, 1}, "one of batch_axis and time_axis must be 0, and the other 1")
    require(lengths.shape == (shape[batch_axis],), "sequence_lens must have one entry for each sequence")
    require(((lengths >= 0) & (lengths <= shape[time_axis])).all(), "each length must fit the time axis")
    steps, ends = np.expand_dims(np.arange(shape[time_axis]), batch_axis), np.expand_dims(lengths, time_axis)
    return np.where(steps < ends, ends - 1 - steps, steps)


def cache_axis(cache: Shape, update: Shape, starts: Shape | None, axis: int, mode: str) -> int:
    """TensorScatter's sequence axis, given the shapes of its inputs."""
    require(mode in ("linear", "circular"), "mode must be linear or circular")
    axis = normalise_axis(axis, len(cache))
    require(axis != 0, "axis must not be the batch axis")
    require(
        len(update) == len(cache) and all(update[i] == extent for i, extent in enumerate(cache) if i != axis),
        "update may differ from the cache only along axis",
    )
    require(update[axis] <= cache[axis], "update must not be longer than the cache")
    require(starts is None or tuple(starts) == (cache[0],), "write_indices must have one entry for each sample")
    return axis


def check_starts(bounds: tuple[int, int] | None, room: int, mode: str) -> None:
    """Check the lowest and the highest write index, if there are any. `room` is the last at which the update fits."""
    if bounds is not None:
        require(bounds[0] >= 0, "a write index must not be negative")
        require(mode == "circular" or bounds[1] <= room, "the update must end within the cache")
