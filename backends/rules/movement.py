"""Shapes and checks for the ONNX operators that rearrange, repeat, convert and create tensors."""

import math
from collections.abc import Sequence

from . import Host, Shape, broadcast, normalise_axis, require

_TYPE_CODES = {
    1: "float32", 2: "uint8", 3: "int8", 4: "uint16", 5: "int16", 6: "int32", 7: "int64", 9: "bool",
    10: "float16", 11: "float64", 12: "uint32", 13: "uint64", 16: "bfloat16", 17: "float8_e4m3fn",
    18: "float8_e4m3fnuz", 19: "float8_e5m2", 20: "float8_e5m2fnuz", 21: "uint4", 22: "int4", 23: "float4_e2m1fn",
    24: "float8_e8m0fnu", 25: "uint2", 26: "int2", 27: "float6_e2m3fn", 28: "float6_e3m2fn",
}  # fmt: skip


def integers(values: Host, name: str) -> list[int]:
    """A 1-D host input as Python integers, which cannot overflow."""
    if values.ndim != 1:
        raise ValueError(f"{name} must have rank 1")
    entries: list[int] = values.tolist()
    return entries


def concat_axis(shapes: Sequence[Shape], axis: int) -> int:
    require(shapes, "there must be an input")
    axis = normalise_axis(axis, len(shapes[0]))
    require(
        len({(len(shape), *shape[:axis], *shape[axis + 1 :]) for shape in shapes}) == 1,
        "the inputs may differ only along the axis on which they are joined",
    )
    return axis


def reshaped(shape: Shape, wanted: Host, allowzero: int) -> list[int]:
    extents = integers(wanted, "shape")
    require(min(extents, default=0) >= -1, "no extent may be below -1")
    if not allowzero:
        require(0 not in extents[len(shape) :], "a 0 must have an extent of the input to copy")
        extents = [extent or shape[axis] for axis, extent in enumerate(extents)]
    size = math.prod(shape)
    if -1 in extents:
        known = -math.prod(extents)
        require(extents.count(-1) == 1 and known, "the other extents must determine the -1")
        extents[extents.index(-1)] = size // known
    require(math.prod(extents) == size, "the number of elements must not change")
    return extents


def flattened(shape: Shape, axis: int) -> tuple[int, int]:
    require(abs(axis) <= len(shape), "axis must be in [-rank, rank]")
    return math.prod(shape[:axis]), math.prod(shape[axis:])


def squeezed(shape: Shape, axes: Host | None) -> list[int]:
    if axes is None:
        return [extent for extent in shape if extent != 1]
    dropped = {normalise_axis(axis, len(shape)) for axis in integers(axes, "axes")}
    require(all(shape[axis] == 1 for axis in dropped), "only an axis of extent 1 can be removed")
    return [extent for axis, extent in enumerate(shape) if axis not in dropped]


def unsqueezed(shape: Shape, axes: Host) -> list[int]:
    listed = integers(axes, "axes")
    added = {normalise_axis(axis, len(shape) + len(listed)) for axis in listed}
    require(len(added) == len(listed), "no axis may be repeated")
    extents = list(shape)
    for axis in sorted(added):
        extents.insert(axis, 1)
    return extents


def permutation(rank: int, perm: list[int] | None) -> list[int]:
    axes = list(range(rank))
    if perm is None:
        return axes[::-1]
    require(sorted(perm) == axes, "perm must name each axis once")
    return perm


def expanded(shape: Shape, wanted: Host) -> tuple[int, ...]:
    return broadcast(shape, counts(wanted, "shape"))


def repetitions(rank: int, repeats: Host) -> list[int]:
    times = counts(repeats, "repeats")
    require(len(times) == rank, "repeats must have one entry for each axis")
    return times


def counts(values: Host, name: str) -> list[int]:
    """A 1-D host input that has no negative entry."""
    entries = integers(values, name)
    if min(entries, default=0) < 0:
        raise ValueError(f"{name} must not be negative")
    return entries


def spread_depth(shape: Shape, blocksize: int, mode: str) -> tuple[int, int, int, int]:
    """The shape of DepthToSpace's result."""
    _check_blocks(shape, blocksize, mode)
    batch, channels, height, width = shape
    require(channels % blocksize**2 == 0, "the square of blocksize must divide the channels")
    return batch, channels // blocksize**2, height * blocksize, width * blocksize


def stacked_depth(shape: Shape, blocksize: int, mode: str) -> tuple[int, int, int, int]:
    """The shape of SpaceToDepth's result."""
    _check_blocks(shape, blocksize, mode)
    batch, channels, height, width = shape
    require(height % blocksize == width % blocksize == 0, "blocksize must divide the height and the width")
    return batch, channels * blocksize**2, height // blocksize, width // blocksize


def _check_blocks(shape: Shape, blocksize: int, mode: str) -> None:
    require(len(shape) == 4, "the input must have rank 4")
    require(blocksize > 0, "blocksize must be positive")
    require(mode in ("DCR", "CRD"), "mode must be DCR or CRD")


def diagonal(shape: Shape, k: Host | None) -> int:
    require(len(shape) >= 2, "the input must have two dimensions")
    if k is None:
        return 0
    require(k.ndim == 0, "k must be a scalar")
    return int(k)


def cast_type(code: int) -> str:
    """The name of the dtype that ONNX numbers `code`."""
    require(code in _TYPE_CODES, "the type code must name a known dtype")
    return _TYPE_CODES[code]


def range_length(start: Host, limit: Host, delta: Host) -> int:
    """Exact for integers; computed in float64 for every float type, so that all agree."""
    require(start.ndim == limit.ndim == delta.ndim == 0, "start, limit and delta must be scalars")
    span, step = limit.item() - start.item(), delta.item()
    require(step != 0, "delta must not be zero")
    length: int = -(-span // step) if isinstance(step, int) else math.ceil(span / step)
    return max(length, 0)
