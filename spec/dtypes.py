"""One record for each dtype, and the groups of them that specs name."""

import math
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class DType:
    name: str
    kind: Literal["float", "signed", "unsigned", "bool"]
    numpy: np.dtype
    literal: str
    """How a script writes it."""
    bits: int
    low: Any
    high: Any
    wide: np.dtype
    """What the oracle computes it in, where a result has a bound."""
    eps: float = 0.0
    tiny: float = 0.0
    """The least normal number."""
    least: float = 0.0
    """The least subnormal one."""

    @property
    def is_float(self) -> bool:
        return self.kind == "float"

    def is_subnormal(self, array: Array) -> Array:
        subnormal: Array = (array != 0) & (np.abs(array) < self.tiny) if self.is_float else np.zeros(array.shape, bool)
        return subnormal

    def specials(self, flushed: bool = False) -> list[Any]:
        """The values on which kernels go wrong, most telling first. If `flushed`, none is subnormal."""
        low, high, tiny, eps = self.low, self.high, self.tiny, self.eps
        if not self.is_float:
            powers = (7, 8, 15, 16, 24, 31, 32, 53)
            near = [sign * 2**power + step for power in powers for sign in (1, -1) for step in (-1, 0, 1)]
            whole = [0, high, low, 1, -1, high - 1, low + 1, high // 2 + 1, 2, -2, 3, *near]
            return [value for value in whole if low <= value <= high]
        least = tiny if flushed else self.least
        values = [0.0, math.nan, math.inf, -math.inf, -0.0, high, low, least, -least, tiny, -tiny]
        values += [max(least, tiny / 2), 1, -1, 0.5, -0.5, 2, -2, 1.5, 2.5, 3, 1 + eps, 0.5 - eps / 4]
        values += [1 / eps + 1, 0.5 / eps + 0.5, math.pi, 20, -20, 89, -104, 710, math.sqrt(high) * 2]
        return [*values, 1 - eps / 2, -3, math.pi / 2, math.log(high) * (1 - 2 * eps), math.log(tiny) * (1 - 2 * eps)]


def _float(name: str) -> DType:
    extra = hasattr(ml_dtypes, name)
    numpy, finfo = np.dtype(getattr(ml_dtypes, name) if extra else name), getattr(ml_dtypes, "finfo")  # noqa: B009
    info, literal = finfo(numpy), f"ml_dtypes.{name}" if extra else repr(name)
    small = map(float, (info.eps, info.smallest_normal, info.smallest_subnormal))
    return DType(name, "float", numpy, literal, info.bits, float(info.min), float(info.max), np.dtype(float), *small)


def _integer(name: str) -> DType:
    info, numpy = np.iinfo(name), np.dtype(name)
    return DType(name, "signed" if info.min else "unsigned", numpy, repr(name), info.bits, info.min, info.max, numpy)


DTYPES = {
    dtype.name: dtype
    for dtype in (
        *map(_float, ("float32", "float64", "float16", "bfloat16")),
        *map(_integer, ("int32", "int64", "int16", "int8", "uint8", "uint16", "uint32", "uint64")),
        DType("bool", "bool", np.dtype(bool), "'bool'", 8, 0, 1, np.dtype(bool)),
    )
}
"""Simplest first: a failure shrinks towards the start."""
_BY_NUMPY = {dtype.numpy: dtype for dtype in DTYPES.values()}


def dtype_of(array: Array) -> DType:
    return _BY_NUMPY[array.dtype]


def _of_kind(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, dtype in DTYPES.items() if dtype.kind in kinds)


GROUPS = {
    "any": tuple(DTYPES),
    "numeric": _of_kind("float", "signed", "unsigned"),
    "float": _of_kind("float"),
    "integer": _of_kind("signed", "unsigned"),
    "signed": _of_kind("signed"),
    "unsigned": _of_kind("unsigned"),
}
