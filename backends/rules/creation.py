"""Checks for the operators that make a tensor from attributes or from a shape."""

import numpy as np

from . import Host, Shape, require


def constant(
    value: Host | None,
    value_float: float | None,
    value_floats: list[float] | None,
    value_int: int | None,
    value_ints: list[int] | None,
) -> Host:
    """A new array that holds whichever attribute is given."""
    given = [] if value is None else [value.copy()]
    given += [np.array(numbers, np.float32) for numbers in (value_float, value_floats) if numbers is not None]
    given += [np.array(numbers, np.int64) for numbers in (value_int, value_ints) if numbers is not None]
    require(len(given) == 1, "exactly one attribute must give the value")
    return given[0]


def filling(value: Host | None) -> Host:
    """ConstantOfShape's element, as a new 0-d array."""
    if value is None:
        return np.zeros((), np.float32)
    require(value.size == 1, "value must have one element")
    return value.reshape(()).copy()


def eye_diagonal(shape: Shape, k: int) -> int:
    """`k`, or the nearest diagonal outside the matrix if it lies further out."""
    require(len(shape) == 2, "the input must be a matrix")
    return max(-shape[0], min(k, shape[1]))
