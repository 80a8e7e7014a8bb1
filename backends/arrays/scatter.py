"""Writing updates at indices that may repeat."""

import math
from typing import Any

import numpy as np

from .base import Array, widen

_UFUNCS = {"add": "add", "mul": "multiply", "max": "maximum", "min": "minimum"}


def scatter_rows(xp: Any, data: Array, fixed: int, rows: Array, updates: Array, reduction: str) -> Array:
    """A copy of `data` with `updates` applied at `rows`, which count along its first `fixed` axes as one."""
    width = math.prod(data.shape[fixed:])
    positions = (rows.reshape(rows.size, 1) * width + xp.arange(width)).ravel()
    if reduction == "none":
        result = data.flatten()
        result[positions] = updates.ravel()
        return result.reshape(data.shape)
    result, values = widen(data).flatten(), widen(updates).ravel()
    if reduction == "mean":
        result = _means(xp, result, positions, values)
    else:
        _combine_at(xp, getattr(xp, _UFUNCS[reduction]), result, positions, values)
    return result.astype(data.dtype, copy=False).reshape(data.shape)


def _means(xp: Any, data: Array, positions: Array, values: Array) -> Array:
    """The mean of each element and its updates. Integers are added in 64 bits, and their mean is rounded down."""
    dtype = data.dtype if data.dtype.kind == "f" else np.dtype(f"{data.dtype.kind}8")
    totals, counts = data.astype(dtype), xp.ones(data.size, dtype)
    _combine_at(xp, xp.add, totals, positions, values.astype(dtype))
    _combine_at(xp, xp.add, counts, positions, xp.ones(positions.size, dtype))
    return totals / counts if dtype.kind == "f" else totals // counts


def _combine_at(xp: Any, combine: Any, target: Array, positions: Array, values: Array) -> None:
    if xp is np:
        combine.at(target, positions, values)
    elif positions.size:
        positions, values = _merge_repeats(xp, combine, positions, values)
        target[positions] = combine(target[positions], values)


def _merge_repeats(xp: Any, combine: Any, positions: Array, values: Array) -> tuple[Array, Array]:
    """Each position once, with its values combined: CuPy's `ufunc.at` lacks most dtypes, and products.

    Sorting brings repeats together. Each pass then doubles how much of its run a value has absorbed,
    until the first of each run holds all of it.
    """
    order = positions.argsort()
    positions, values = positions[order], values[order]
    reach = 1
    while (same := positions[:-reach] == positions[reach:]).any():
        values[:-reach] = xp.where(same, combine(values[:-reach], values[reach:]), values[:-reach])
        reach *= 2
    first = xp.ones(positions.size, np.bool_)
    first[1:] = positions[1:] != positions[:-1]
    return positions[first], values[first]
