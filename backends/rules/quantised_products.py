"""The shapes in which scales and zero points broadcast against the operands of a quantised product."""

import math
from collections.abc import Callable

from . import Shape, check_broadcasts_to, require

Layout = Callable[[Shape, Shape], Shape]
"""From the shapes of a parameter and of its operand to the shape in which the parameter broadcasts."""


def check_pair(scale: Shape, zero_point: Shape) -> None:
    """ONNX's own examples mix scalars with one-element vectors."""
    alike = scale == zero_point or math.prod(scale) == math.prod(zero_point) == 1
    require(alike, "a scale and its zero point must have one shape")


def per_tensor(parameter: Shape, operand: Shape) -> Shape:
    """One value, whatever the operand."""
    require(math.prod(parameter) == 1, "this scale or zero point must be a scalar")
    return ()


def per_map(parameter: Shape, weights: Shape) -> Shape:
    """One value for all of a convolution's weights, or one for each output channel."""
    if math.prod(parameter) == 1:
        return ()
    require(parameter == weights[:1], "this scale or zero point must have one value, or one for each output channel")
    return (*parameter, *[1] * (len(weights) - 1))


def per_row(parameter: Shape, a: Shape) -> Shape:
    """One value for all of the left operand, or one for each row."""
    if math.prod(parameter) == 1:
        return ()
    shape = (*parameter, 1) if len(parameter) == 1 else parameter
    check_broadcasts_to(shape, (*a[:-1], 1))
    return shape


def per_column(parameter: Shape, b: Shape) -> Shape:
    """One value for all of the right operand, or one for each column."""
    if math.prod(parameter) == 1:
        return ()
    check_broadcasts_to(parameter, (*b[:-2], 1, b[-1]) if len(b) > 1 else ())
    return parameter
