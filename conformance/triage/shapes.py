"""Cuts the tensors of a failing case down, keeping their data, until no extent can be lowered or halved."""

import itertools
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from ...reports.frozen import FrozenCase
from ..case.codec import freeze_tensor, thaw_tensor

Axes = tuple[tuple[str, int], ...]
"""Each as a tensor's name, and its place in the shape."""
_MAX_APART = 24
"""With more axes of one extent than this, they are cut only together."""


def cut_down(case: FrozenCase, fails: Callable[[FrozenCase], bool]) -> None:
    """Call `fails` with ever smaller cases. The last one for which it is true is the smallest."""
    while smaller := next(filter(None, (_shortened(case, axes, fails) for axes in _groups(case))), None) or next(
        filter(fails, _lower_ranks(case)), None
    ):
        case = smaller


def _groups(case: FrozenCase) -> Iterator[Axes]:
    """Axes of one extent may have to stay equal: all of them, then each, then each pair."""
    extents = {(name, axis): n for name, tensor in case.tensors.items() for axis, n in enumerate(tensor.shape) if n > 1}
    for extent in sorted(set(extents.values()), reverse=True):
        axes = tuple(place for place, n in extents.items() if n == extent)
        yield axes
        for count in (1, 2) if len(axes) <= 6 else (1,) if len(axes) <= _MAX_APART else ():
            yield from itertools.combinations(axes, count) if count < len(axes) else ()


def _shortened(case: FrozenCase, axes: Axes, fails: Callable[[FrozenCase], bool]) -> FrozenCase | None:
    """The shortest start or end of these axes that fails, by bisection."""
    extent = case.tensors[axes[0][0]].shape[axes[0][1]]
    for length, from_end in itertools.product((1, extent // 2, extent - extent // 2, extent - 1), (False, True)):
        if fails(best := _cut(case, axes, length, from_end)):
            passes = 0 if length == 1 else 1
            while length - passes > 1:
                middle = (passes + length) // 2
                if fails(shorter := _cut(case, axes, middle, from_end)):
                    best, length = shorter, middle
                else:
                    passes = middle
            return best
    return None


def _cut(case: FrozenCase, axes: Axes, length: int, from_end: bool) -> FrozenCase:
    tensors, kept = dict(case.tensors), slice(-length, None) if from_end else slice(length)
    for name in dict(axes):
        tensor = tensors[name]
        index = tuple(kept if (name, axis) in axes else slice(None) for axis in range(len(tensor.shape)))
        tensors[name] = freeze_tensor(thaw_tensor(tensor)[index], tensor.layout)
    return replace(case, tensors=tensors)


def _lower_ranks(case: FrozenCase) -> Iterator[FrozenCase]:
    """Without an axis of one element: the first or the last of every tensor, then any one."""
    ones = [(name, axis) for name, tensor in case.tensors.items() for axis, n in enumerate(tensor.shape) if n == 1]
    firsts = [(name, axis) for name, axis in ones if axis == 0]
    lasts = [(name, axis) for name, axis in ones if axis == len(case.tensors[name].shape) - 1]
    for axes in filter(None, (firsts, lasts, *([one] for one in ones[:_MAX_APART]))):
        tensors = dict(case.tensors)
        for name, axis in axes:
            shape = tensors[name].shape
            tensors[name] = replace(tensors[name], shape=shape[:axis] + shape[axis + 1 :])
        yield replace(case, tensors=tensors)
