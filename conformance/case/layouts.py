"""How a tensor lies in memory: strided views inside guard zones."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...spec.dtypes import Array
from ...spec.model import LAYOUTS as LAYOUTS

DENSE = ("contiguous", "offset")
"""Row-major with no gaps."""
OVERLAPPING = ("broadcast", "broadcast-last")
"""These have a stride of zero, so they cannot be written to."""

FAR = ("far", "far-last")
"""One axis of these spans more elements than 32 bits can count, in a buffer that is otherwise never touched."""

_FAR_SPAN = 2**32
_MAX_FAR_EXTENT = 300
"""Each step along the far axis costs pages of its own."""
_POSITIVE, _NEGATIVE = 0x5A, 0xDA
_BITS_IN_USE = {
    "int2": 0x03, "uint2": 0x03, "int4": 0x0F, "uint4": 0x0F, "float4_e2m1fn": 0x0F,
    "float6_e2m3fn": 0x3F, "float6_e3m2fn": 0x3F,
}  # fmt: skip

GUARD = 67
"""Elements on each side of a view: more than a vector's width, and odd, so that the view is misaligned."""


class Geometry(NamedTuple):
    """In elements."""

    size: int
    strides: tuple[int, ...]
    offset: int
    fill: int
    """The byte that lies around the view. It makes large numbers: negative between steps, else positive."""

    @property
    def is_far(self) -> bool:
        return self.fill == 0


@lru_cache(256)
def geometry(layout: str, shape: tuple[int, ...]) -> Geometry:
    rank = len(shape)
    order = list(range(rank))
    if layout == "transposed":
        order.reverse()
    elif layout == "channels-last" and rank > 1:
        order.append(order.pop(1 if rank > 2 else 0))
    elif layout == "swapped":
        order[-2:] = reversed(order[-2:])
    elif layout == "permuted":
        order[-3:-1] = reversed(order[-3:-1])
    repeated, far = _repeated_axis(layout, shape), _far_axis(layout, shape)
    strides, span = [0] * rank, 2 if layout == "stepped" else 1
    for depth, axis in enumerate(reversed(order)):
        if axis not in (repeated, far):
            strides[axis] = span
            span = span * max(shape[axis], 1) + (layout == "sliced" and depth < 2)
    if far is not None:
        strides[far] = _FAR_SPAN // (shape[far] - 1) // span * span + span
        return Geometry(strides[far] * (shape[far] - 1) + span, tuple(strides), 0, 0)
    if layout == "reversed":
        return Geometry(span + 2 * GUARD, tuple(-stride for stride in strides), GUARD + span - 1, _POSITIVE)
    return Geometry(span + 2 * GUARD, tuple(strides), GUARD, _NEGATIVE if layout == "stepped" else _POSITIVE)


def fitted(array: Array, layout: str) -> Array:
    """`array`, made constant along the axis that `layout` repeats."""
    axis = _repeated_axis(layout, array.shape)
    return array if axis is None else array.take([0], axis).repeat(array.shape[axis], axis)


def is_among(layout: str, allowed: tuple[str, ...] | None, shape: tuple[int, ...]) -> bool:
    """None allows every layout. `far` counts as `far-last` too where no axis but the last can be the far one."""
    if allowed is None:
        return True
    return layout in allowed and ("far-last" in allowed or _far_axis(layout, shape) != len(shape) - 1)


def _repeated_axis(layout: str, shape: tuple[int, ...]) -> int | None:
    if layout not in OVERLAPPING:
        return None
    axes = [axis for axis, extent in enumerate(shape) if extent > 1]
    return axes[0 if layout == "broadcast" else -1] if axes else None


def _far_axis(layout: str, shape: tuple[int, ...]) -> int | None:
    if layout not in FAR or 0 in shape:
        return None
    axes = [axis for axis, extent in enumerate(shape) if 1 < extent <= _MAX_FAR_EXTENT]
    return axes[0 if layout == "far" else -1] if axes else None


def sentinel(size: int, dtype: np.dtype, fill: int = 0x5A) -> Array:
    """A flat array of a value that no test data holds, booleans and the small dtypes aside."""
    memory = np.empty(size * dtype.itemsize, np.uint8)
    memory.fill(1 if dtype.kind == "b" else fill & _used_bits(dtype))
    return memory.view(dtype)


def without_spare_bits(array: Array) -> Array:
    """An element of under 8 bits lies in the low ones of its byte. The others mean nothing, so they are cleared."""
    if array.itemsize != 1 or (used := _used_bits(array.dtype)) == 0xFF:
        return array
    return np.asarray(array.view(np.uint8) & used).view(array.dtype)


def _used_bits(dtype: np.dtype) -> int:
    return _BITS_IN_USE.get(dtype.type.__name__, 0xFF)


def window(memory: Array, shape: tuple[int, ...], geometry: Geometry) -> Array:
    """The view of a flat array that a backend's `view` must give."""
    item = memory.itemsize
    return np.ndarray(shape, memory.dtype, memory, geometry.offset * item, [step * item for step in geometry.strides])


def guarded(array: Array, geometry: Geometry) -> Array:
    """A flat array of sentinels with `array` laid out in it."""
    memory = sentinel(geometry.size, array.dtype, geometry.fill)
    window(memory, array.shape, geometry)[...] = array
    return memory
