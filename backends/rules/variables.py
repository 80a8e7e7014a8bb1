"""Checks for the operators that update a scalar or a variable."""

from . import Shape, require

_BITS = {"int32": 32, "int64": 64}


def check_countable(shape: Shape, dtype: str, limit: int) -> None:
    require(dtype in _BITS, "the count must be int32 or int64")
    require(len(shape) == 0, "the count must be a scalar")
    bound = 1 << (_BITS[dtype] - 1)
    require(-bound <= limit < bound, "limit must fit the dtype of the count")


def check_below(count: int, limit: int) -> None:
    if count >= limit:
        raise IndexError(f"reached the limit of {limit}")
