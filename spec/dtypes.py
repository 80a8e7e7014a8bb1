"""One record for each dtype, and the groups of them that specs name."""

import math
from dataclasses import dataclass
from functools import cache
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
    since: int = 0
    """The opset that brought it, if it is one of the small dtypes, which a backend has only if it says so."""

    @property
    def is_float(self) -> bool:
        return self.kind == "float"

    @property
    def is_small(self) -> bool:
        return self.since > 0

    def patterns(self) -> Array:
        """Every bit pattern of a dtype of up to 16 bits."""
        return np.arange(2**self.bits, dtype=f"u{self.numpy.itemsize}").view(self.numpy)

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
        if self.is_small:
            held = set(map(repr, self.patterns().astype(np.float64).tolist()))
            return [float(text) for text in dict.fromkeys(repr(float(value)) for value in values) if text in held]
        return [*values, 1 - eps / 2, -3, math.pi / 2, math.log(high) * (1 - 2 * eps), math.log(tiny) * (1 - 2 * eps)]


def _float(name: str, since: int = 0) -> DType:
    extra = hasattr(ml_dtypes, name)
    numpy, finfo = np.dtype(getattr(ml_dtypes, name) if extra else name), getattr(ml_dtypes, "finfo")  # noqa: B009
    info, literal = finfo(numpy), f"ml_dtypes.{name}" if extra else repr(name)
    low, high, eps = map(float, (info.min, info.max, info.eps))
    tiny, least = float(info.smallest_normal), float(info.smallest_subnormal)
    return DType(name, "float", numpy, literal, info.bits, low, high, np.dtype(float), eps, tiny, least, since)


def _integer(name: str) -> DType:
    info, numpy = np.iinfo(name), np.dtype(name)
    return DType(name, "signed" if info.min else "unsigned", numpy, repr(name), info.bits, info.min, info.max, numpy)


def _small_integer(name: str, since: int) -> DType:
    numpy, literal = np.dtype(getattr(ml_dtypes, name)), f"ml_dtypes.{name}"
    info = getattr(ml_dtypes, "iinfo")(numpy)  # noqa: B009
    kind: Literal["signed", "unsigned"] = "signed" if info.min else "unsigned"
    return DType(name, kind, numpy, literal, info.bits, info.min, info.max, numpy, since=since)


DTYPES = {
    dtype.name: dtype
    for dtype in (
        *map(_float, ("float32", "float64", "float16", "bfloat16")),
        *map(_integer, ("int32", "int64", "int16", "int8", "uint8", "uint16", "uint32", "uint64")),
        DType("bool", "bool", np.dtype(bool), "'bool'", 8, 0, 1, np.dtype(bool)),
        *(_float(f"float8_{form}", 19) for form in ("e4m3fn", "e5m2", "e4m3fnuz", "e5m2fnuz")),
        *(_small_integer(name, 21) for name in ("int4", "uint4")),
        _float("float4_e2m1fn", 23),
        _float("float8_e8m0fnu", 24),
        *(_small_integer(name, 25) for name in ("int2", "uint2")),
        *(_float(f"float6_{form}", 28) for form in ("e2m3fn", "e3m2fn")),
    )
}
"""Simplest first: a failure shrinks towards the start."""
_BY_NUMPY = {dtype.numpy: dtype for dtype in DTYPES.values()}


def dtype_of(array: Array) -> DType:
    return _BY_NUMPY[array.dtype]


def converted(array: Array, dtype: np.dtype) -> Array:
    """`astype`, which by itself has no way between some pairs of small dtypes."""
    return (array if np.can_cast(array.dtype, dtype, "unsafe") else array.astype(np.float32)).astype(dtype)


def _of_kind(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, dtype in DTYPES.items() if dtype.kind in kinds and not dtype.is_small)


GROUPS = {
    "any": _of_kind("float", "signed", "unsigned", "bool"),
    "numeric": _of_kind("float", "signed", "unsigned"),
    "float": _of_kind("float"),
    "integer": _of_kind("signed", "unsigned"),
    "signed": _of_kind("signed"),
    "unsigned": _of_kind("unsigned"),
    "float8": tuple(name for name, dtype in DTYPES.items() if dtype.since == 19),
    "float6": tuple(name for name in DTYPES if name.startswith("float6_")),
    "small": tuple(name for name, dtype in DTYPES.items() if dtype.is_small and not name.startswith("float6_")),
}
USUAL_DTYPES = frozenset(GROUPS["any"])
"""Those of a backend that declares none."""
TYPE_NAMES = {
    1: "float32", 2: "uint8", 3: "int8", 4: "uint16", 5: "int16", 6: "int32", 7: "int64", 9: "bool", 10: "float16",
    11: "float64", 12: "uint32", 13: "uint64", 16: "bfloat16", 17: "float8_e4m3fn", 18: "float8_e4m3fnuz",
    19: "float8_e5m2", 20: "float8_e5m2fnuz", 21: "uint4", 22: "int4", 23: "float4_e2m1fn", 24: "float8_e8m0fnu",
    25: "uint2", 26: "int2", 27: "float6_e2m3fn", 28: "float6_e3m2fn",
}  # fmt: skip
"""By ONNX's codes."""


@cache
def dtypes(*names: str, lacks: frozenset[str] = frozenset()) -> tuple[str, ...]:
    """These dtypes and the members of these groups, simplest first. KeyError for a name that is neither."""
    chosen = {member for name in names for member in GROUPS.get(name) or [DTYPES[name].name]}
    return tuple(name for name in DTYPES if name in chosen - lacks)
