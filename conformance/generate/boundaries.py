"""Numbers that are hard to convert: on or next to a tie of another dtype, or an end of its range."""

import math
from functools import cache

import numpy as np

from ...spec.dtypes import DTYPES, Array, DType
from .data import PERIOD

PROFILES = frozenset({"random", "wide", "ties"})
"""Those whose data is mixed with such numbers. The others have points of their own to make."""
_AT_AN_END = 0.3
"""The share of them."""
_SPECIAL_EVERY = 23


def can_be_near(source: str, target: str) -> bool:
    """Any data of a small dtype has all its values, and nothing is rounded on its way to bool or float64."""
    return not DTYPES[source].is_small and source != "bool" and target not in ("bool", "float64", source)


@cache
def pool(source: str, target: str, finite: bool) -> Array:
    """PERIOD elements of `source`. Half are a boundary itself, and half its neighbours; a few are special values."""
    random = np.random.default_rng([ord(letter) for letter in source + target])
    own, other = DTYPES[source], DTYPES[target]
    ends, inside = _of_float(own, other, random) if other.is_float else _of_integer(other, random)
    values = held(np.where(random.random(PERIOD) < _AT_AN_END, random.choice(ends, PERIOD), inside), own)
    steps = random.choice([-1, 0, 0, 1], PERIOD)
    if own.is_float:
        goals = np.where(steps < 0, own.low, own.high).astype(own.numpy)
        values = np.where(steps == 0, values, np.nextafter(values, goals))
        if not finite:
            values[::_SPECIAL_EVERY] = np.resize([np.inf, -np.inf, np.nan, 0.0, -0.0], values[::_SPECIAL_EVERY].size)
        return values
    moved: Array = values + ((steps > 0) & (values < own.high)) - ((steps < 0) & (values > own.low))
    return moved


def held(values: Array, dtype: DType) -> Array:
    """The nearest finite numbers that `dtype` holds."""
    high = dtype.high if float(dtype.high) <= dtype.high else np.nextafter(float(dtype.high), 0)
    return np.asarray(np.clip(values if dtype.is_float else np.rint(values), dtype.low, high)).astype(dtype.numpy)


def _of_float(source: DType, target: DType, random: np.random.Generator) -> tuple[Array, Array]:
    """Inside, the numbers of `target` and the ties between them, evenly over the exponents that both dtypes have."""
    high, least = target.high, target.least
    last = _spacing(np.array(high), target)
    ends = np.array([high - last / 2, high, high + last / 2, high + last / 2, high + last, 4 * high])
    ends = np.append(ends, [least / 2, least, 1.5 * least, target.tiny - least / 2])
    lowest = max(least / 2, source.least if source.is_float else 1)
    sizes = 2 ** random.uniform(math.log2(lowest), math.log2(min(high, source.high)), PERIOD)
    spacing = _spacing(sizes, target)
    inside = (np.floor(sizes / spacing) + random.choice([0, 0.5, 0.5], PERIOD)) * spacing
    if target.low > 0:
        return ends, inside
    return np.append(ends, -ends), inside * random.choice([-1, 1], PERIOD)


def _of_integer(target: DType, random: np.random.Generator) -> tuple[Array, Array]:
    ends = np.add.outer([float(target.low), 0.0, float(target.high)], [-1, -0.5, 0, 0.5, 1]).ravel()
    sizes = np.floor(2 ** random.uniform(0, math.log2(target.high + 3), PERIOD)) - random.choice([0, 0.5, 0.5], PERIOD)
    return ends, sizes * random.choice([-1 if target.low else 1, 1], PERIOD)


def _spacing(sizes: Array, dtype: DType) -> Array:
    spacing: Array = np.ldexp(dtype.eps, np.frexp(np.maximum(sizes, dtype.tiny))[1] - 1)
    return spacing
