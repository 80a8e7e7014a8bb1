"""Shapes and checks for the operators that put the contents of windows back into an image."""

import math

from . import Host, Shape, require
from .movement import counts, integers
from .windows import Axis, sliding, spreading


def folding(
    shape: Shape, image: Host, block: Host, dilations: Shape | None, pads: Shape | None, strides: Shape | None
) -> tuple[int, list[Axis]]:
    """Col2Im's channels, and its axes as those of a transposed convolution: `size` counts blocks, `out` pixels."""
    require(len(shape) == 3, "the input must have rank 3")
    kernel = integers(block, "block_shape")
    axes = sliding([0, 0, *counts(image, "image_shape")], kernel, "NOTSET", pads, strides, dilations)
    channels, rest = divmod(shape[1], math.prod(kernel))
    require(rest == 0, "the size of a block must divide the input's second extent")
    require(shape[2] == math.prod(axis.out for axis in axes), "the input must have one column for each block")
    return channels, [axis._replace(size=axis.out, out=axis.size) for axis in axes]


def unpooled(
    shape: Shape, indices: Shape, wanted: Host | None, kernel_shape: Shape, pads: Shape | None, strides: Shape | None
) -> list[int]:
    """The shape of MaxUnpool's result."""
    require(tuple(indices) == tuple(shape), "I must have the shape of X")
    axes = spreading(shape, kernel_shape, "NOTSET", pads, strides, None, None, None if wanted is None else shape[2:])
    if wanted is None:
        return [*shape[:2], *[axis.out for axis in axes]]
    require(wanted.size == len(shape), "output_shape must have one entry for each axis of X")
    return counts(wanted, "output_shape")


def check_places(bounds: tuple[int, int] | None, size: int) -> None:
    """Check the lowest and the highest of MaxUnpool's indices, if there are any."""
    if bounds is not None and not 0 <= bounds[0] <= bounds[1] < size:
        raise IndexError(f"indices from {bounds[0]} to {bounds[1]} do not fit an output of {size} elements")
