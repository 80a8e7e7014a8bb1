"""Conversions between dtypes."""

from typing import Any

import numpy as np

from ..rules import casting as rules
from ..rules.dtypes import BITS, E8M0, FINITE_FLOATS, FLOAT8, NAMES, RANGES, SMALL_INTEGERS
from ..rules.movement import cast_type
from .base import Array, ArrayBase, Tensor, widen

_CARRIERS = {np.dtype(name): np.float32 for name in (*FLOAT8, E8M0, *FINITE_FLOATS)} | {
    np.dtype(name): np.int8 for name in SMALL_INTEGERS
}


class CastingKernels(ArrayBase):
    def cast(self, x: Tensor, *, to: int, saturate: int = 1, round_mode: str = "up") -> Tensor:
        return self._tensor(converted(self.xp, x.data, cast_type(to), saturate, round_mode, self._before(24)))

    def cast_like(self, x: Tensor, target_type: Tensor, *, saturate: int = 1, round_mode: str = "up") -> Tensor:
        name = NAMES[target_type.data.dtype]
        return self._tensor(converted(self.xp, x.data, name, saturate, round_mode, self._before(24)))

    def bit_cast(self, x: Tensor, *, to: int) -> Tensor:
        return Tensor(x.data.copy().view(np.dtype(rules.bit_cast_type(NAMES[x.data.dtype], to))))


def computable(array: Array) -> Array:
    """The same values in a dtype that has arithmetic: floats of under 32 bits as float32, small integers as int8."""
    return array.astype(_CARRIERS[array.dtype]) if array.dtype in _CARRIERS else widen(array)


def converted(
    xp: Any, array: Array, name: str, saturate: int = 1, round_mode: str = "up", fnuz_keeps_infinity: bool = False
) -> Array:
    """A fresh array of the dtype `name`. With `fnuz_keeps_infinity`, an infinity does not saturate in those types."""
    array, dtype = computable(array), np.dtype(name)
    if dtype not in _CARRIERS:
        return (array.astype(np.float32) if name == "bfloat16" else array).astype(dtype)
    if name in SMALL_INTEGERS:
        return (array.astype(np.int64) & (2 ** BITS[name] - 1)).astype(np.uint8).view(dtype)
    single = _rounded_to_odd(xp, array)
    if name == E8M0:
        return _power_of_two(xp, single, saturate, rules.rounding_threshold(round_mode))
    if saturate or name in FINITE_FLOATS:
        clipped = xp.clip(single, *RANGES[name])
        kept = fnuz_keeps_infinity and name.endswith("fnuz")
        single = xp.where(xp.isinf(single), single, clipped) if kept else clipped
    return single.astype(dtype)


def _rounded_to_odd(xp: Any, array: Array) -> Array:
    """In float32, with the last bit set where it is inexact, so that one more rounding acts as if it were the only."""
    nearest = array.astype(np.float32)
    if array.itemsize < 4 or array.dtype == np.float32:
        return nearest
    low = 0 if array.dtype == np.float64 else array & 0xFFFF  # Without these bits, any integer fits float64.
    error = (array - low).astype(np.float64) - nearest + low
    moves = (xp.abs(error) > 0) & (nearest.view(np.uint32) & 1 == 0)
    return xp.where(moves, xp.nextafter(nearest, xp.copysign(np.inf, error).astype(np.float32)), nearest)


def _power_of_two(xp: Any, single: Array, saturate: int, threshold: float) -> Array:
    size = xp.abs(single).astype(np.float64)
    clipped = xp.clip(size, *RANGES[E8M0])
    mantissa, exponent = xp.frexp(clipped)
    is_number = ~xp.isnan(size) if saturate else size == clipped
    return xp.where(is_number, exponent + 126 + (mantissa >= threshold), 0xFF).astype(np.uint8).view(E8M0)
