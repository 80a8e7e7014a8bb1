"""Shapes for the operators that regroup, cut, join and grow tensors."""

import math
from collections.abc import Sequence

from . import Host, Shape, require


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
    require(shapes, "there must be an input")
    require(all(len(shape) == 4 for shape in shapes), "every input must have rank 4")
    require(len(set(dtypes)) == 1, "the inputs must have one dtype")
    require(
        len({(*shape[:axis], *shape[axis + 1 :]) for shape in shapes}) == 1,
        "the inputs may differ only in their channels",
    )
    return [shape[axis] for shape in shapes]


def check_extension(shape: Shape, indices_shape: Shape, indices_dtype: str) -> None:
    require(indices_dtype == "int32", "indices must be int32")
    require(len(indices_shape) > 0, "indices must have a dimension")
    require(len(indices_shape) == len(shape), "indices must have the rank of x")


def capacity(shape: Shape, rows: int, growth_pct: int) -> int:
    """How many elements to allocate when a full tensor of `shape` must hold `rows` rows."""
    return max(rows, -(-shape[0] * (100 + growth_pct) // 100)) * math.prod(shape[1:])
