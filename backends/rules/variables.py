"""Checks for the operators that update a scalar or a variable."""

from . import Shape, require
from .indexing import check_updates

_BITS = {"int32": 32, "int64": 64}


def check_countable(shape: Shape, dtype: str, limit: int) -> None:
    require(dtype in _BITS, "the count must be int32 or int64")
    require(len(shape) == 0, "the count must be a scalar")
    bound = 1 << (_BITS[dtype] - 1)
    require(-bound <= limit < bound, "limit must fit the dtype of the count")


def check_below(count: int, limit: int) -> None:
    if count >= limit:
        raise IndexError(f"reached the limit of {limit}")


def check_iteration(size: int, is_int64: bool) -> None:
    require(is_int64, "the iteration count must be int64")
    require(size == 1, "the iteration count must have one element")


def check_next_iteration(count: int) -> None:
    require(0 <= count < 2**63 - 1, "the iteration count must not be negative or about to overflow")


def check_dtype(held: object, given: object) -> None:
    require(held == given, "the dtype must be that of the variable")


def check_addable(held: object, given: object, boolean: object) -> None:
    """`boolean` is the bool dtype of the library that the other two come from."""
    check_dtype(held, given)
    require(held != boolean, "booleans cannot be added")


def check_addend(shape: Shape, value_shape: Shape) -> None:
    require(shape == value_shape, "the value must have the shape of the variable")


def check_rows(shape: Shape, bounds: tuple[int, int] | None) -> None:
    """`bounds` are the lowest and the highest index, if there are any."""
    require(shape, "the variable must have a dimension")
    require(bounds is None or (bounds[0] >= 0 and bounds[1] < shape[0]), "every index must name a row")


def scattered_shape(shape: Shape, indices_shape: Shape, updates_shape: Shape) -> tuple[int, ...]:
    """The shape of the updates, once a scalar is broadcast."""
    selected = (*indices_shape, *shape[1:])
    if updates_shape:
        check_updates(updates_shape, selected)
    return selected
