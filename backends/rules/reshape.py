"""Shapes for the operators that regroup, cut, join and grow tensors."""

import math
from collections.abc import Sequence

from . import Host, Shape, require
from .movement import concat_axis

APPEND_GROWTH_PCT = 40


def prepended(shape: Shape, dim_size: int) -> tuple[int, ...]:
    require(dim_size > 0, "dim_size must be positive")
    require(len(shape) > 0, "x must have a dimension")
    require(shape[0] % dim_size == 0, "dim_size must divide the first extent")
    return (dim_size, shape[0] // dim_size, *shape[1:])


def merged(shape: Shape) -> tuple[int, ...]:
    require(len(shape) >= 2, "x must have two dimensions")
    return (shape[0] * shape[1], *shape[2:])


def depth_axis(order: str) -> int:
    require(order in ("NHWC", "NCHW"), "order must be NHWC or NCHW")
    return order.index("C")


def split_depths(shape: Shape, dimensions: Host, axis: int) -> list[int]:
    require(len(shape) == 4, "x must have rank 4")
    require(dimensions.dtype == "int32" and dimensions.ndim == 1, "dimensions must be a 1-D int32 array")
    depths: list[int] = dimensions.tolist()
    require(depths and min(depths) >= 0, "dimensions must have entries, none of them negative")
    require(sum(depths) == shape[axis], "dimensions must sum to the number of channels")
    return depths


def joined_depths(shapes: Sequence[Shape], dtypes: Sequence[object], axis: int) -> list[int]:
    require(all(len(shape) == 4 for shape in shapes), "every input must have rank 4")
    return joined_extents(shapes, dtypes, axis)


def joined_extents(shapes: Sequence[Shape], dtypes: Sequence[object], axis: int) -> list[int]:
    """What each tensor adds to `axis`, once it is certain that they can be joined along it."""
    concat_axis(shapes, axis)
    require(len(set(dtypes)) == 1, "the inputs must have one dtype")
    return [shape[axis] for shape in shapes]


def shuffled_axis(shape: Shape, group: int, order: str) -> int:
    require(len(shape) >= 2, "x must have a batch axis and a channel axis")
    axis = 1 if depth_axis(order) == 1 else len(shape) - 1
    require(group > 0, "group must be positive")
    require(shape[axis] % group == 0, "group must divide the number of channels")
    return axis


def check_extension(shape: Shape, indices_shape: Shape, indices_dtype: str) -> None:
    require(indices_dtype == "int32", "indices must be int32")
    require(len(indices_shape) > 0, "indices must have a dimension")
    require(len(indices_shape) == len(shape), "indices must have the rank of x")


def capacity(shape: Shape, rows: int, growth_pct: int) -> int:
    """How many elements to allocate when a full tensor of `shape` must hold `rows` rows."""
    return max(rows, -(-shape[0] * (100 + growth_pct) // 100)) * math.prod(shape[1:])
