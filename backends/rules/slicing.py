"""Which elements Split, Slice and Pad keep, and where they go."""

from typing import NamedTuple

import numpy as np

from . import Host, Shape, normalise_axis, require
from .movement import counts, integers


def split_sizes(extent: int, split: Host | None, num_outputs: int | None, evenly: bool) -> list[int]:
    if split is not None:
        require(num_outputs is None, "split and num_outputs exclude each other")
        sizes = counts(split, "split")
        require(sizes and sum(sizes) == extent, "split must have entries that sum to the extent")
        return sizes
    if num_outputs is None or not 0 < num_outputs < 2**31:
        raise ValueError("without split, num_outputs must be a positive number of outputs")
    require(not evenly or extent % num_outputs == 0, "the number of outputs must divide the extent")
    size = -(-extent // num_outputs)
    last = extent - size * (num_outputs - 1)
    require(last >= 0, "the extent is too short for equal parts and one smaller last part")
    return [size] * (num_outputs - 1) + [last]


def selection(
    shape: Shape, starts: Host, ends: Host, axes: Host | None, steps: Host | None
) -> tuple[list[slice], list[int]]:
    """Slice's elements as a forward slice of each axis, and the axes to reverse afterwards."""
    firsts, stops = integers(starts, "starts"), integers(ends, "ends")
    named = _axes(axes, len(firsts), len(shape))
    strides = [1] * len(firsts) if steps is None else integers(steps, "steps")
    require(
        len(firsts) == len(stops) == len(named) == len(strides),
        "starts, ends, axes and steps must have one length",
    )
    require(0 not in strides, "no step may be zero")
    slices = [slice(None)] * len(shape)
    backward = set()
    for axis, start, end, step in zip(named, firsts, stops, strides, strict=False):
        picked = _picked(shape[axis], start, end, step)
        if len(picked) < 2:
            # An extreme step would overflow a stride, and here it makes no difference.
            picked = range(picked.start, picked.start + 1) if picked else range(0)
        elif step < 0:
            picked = picked[::-1]
            backward.add(axis)
        slices[axis] = slice(picked.start, picked.stop, picked.step)
    return slices, list(backward)


def _picked(extent: int, start: int, end: int, step: int) -> range:
    """Unlike Python's, a backward slice that starts before the beginning starts at the beginning."""
    start, end = (bound + extent if bound < 0 else bound for bound in (start, end))
    if step > 0:
        return range(max(start, 0), min(end, extent), step)
    return range(min(max(start, 0), extent - 1), max(end, -1), step)


def _axes(axes: Host | None, count: int, rank: int) -> list[int]:
    """The axes named, or by default the first `count`."""
    return [normalise_axis(axis, rank) for axis in (range(count) if axes is None else integers(axes, "axes"))]


class Margin(NamedTuple):
    """What Pad does to one axis: it keeps `extent` elements from `start`, then adds to both ends."""

    start: int
    extent: int
    before: int
    after: int

    @property
    def kept(self) -> slice:
        return slice(self.start, self.start + self.extent)

    def sources(self, mode: str) -> Host:
        """For each position of the result, the kept element that it repeats."""
        positions = np.arange(-self.before, self.extent + self.after)
        last = self.extent - 1
        if mode == "wrap":
            return positions % self.extent
        if mode == "edge" or last == 0:
            return positions.clip(0, last)
        return abs((positions + last) % (2 * last) - last)


def margins(shape: Shape, pads: Host, constant_rank: int, axes: Host | None, mode: str) -> list[Margin]:
    require(mode in ("constant", "reflect", "edge", "wrap"), "mode must be constant, reflect, edge or wrap")
    require(constant_rank == 0, "constant_value must be a scalar")
    named, widths = _axes(axes, len(shape), len(shape)), integers(pads, "pads")
    require(len(widths) == 2 * len(named), "pads must have two entries for each axis")
    found = [Margin(0, extent, 0, 0) for extent in shape]
    for axis, before, after in zip(named, widths, widths[len(named) :], strict=False):
        total = shape[axis] + before + after
        require(total >= 0, "pads must not remove more than there is")
        extent = max(shape[axis] + min(before, 0) + min(after, 0), 0)
        require(mode == "constant" or extent or not total, "an empty axis has nothing to repeat")
        added = min(max(before, 0), total)
        found[axis] = Margin(max(-before, 0) if extent else 0, extent, added, total - extent - added)
    return found
