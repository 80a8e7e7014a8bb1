"""The thirteen dtypes, and the groups of them that specs name."""

from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

FLOATS = ("float32", "float64", "float16", "bfloat16")
SIGNED = ("int32", "int64", "int16", "int8")
UNSIGNED = ("uint8", "uint16", "uint32", "uint64")
ALL = (*FLOATS, *SIGNED, *UNSIGNED, "bool")
"""Simplest first: a failure shrinks towards the start."""

GROUPS = {
    "any": ALL,
    "numeric": (*FLOATS, *SIGNED, *UNSIGNED),
    "float": FLOATS,
    "integer": (*SIGNED, *UNSIGNED),
    "signed": SIGNED,
    "unsigned": UNSIGNED,
}

DTYPE = {name: np.dtype(ml_dtypes.bfloat16 if name == "bfloat16" else name) for name in ALL}
NAME = {dtype: name for name, dtype in DTYPE.items()}
"""Far quicker than `dtype.name`."""

_finfo: Any = ml_dtypes.finfo
FLOAT_INFO = {name: _finfo(DTYPE[name]) for name in FLOATS}
EPS = {name: float(info.eps) for name, info in FLOAT_INFO.items()}
TINY = {name: float(info.smallest_normal) for name, info in FLOAT_INFO.items()}
LIMITS: dict[str, tuple[Any, Any]] = {
    **{name: (float(info.min), float(info.max)) for name, info in FLOAT_INFO.items()},
    **{name: (int(np.iinfo(name).min), int(np.iinfo(name).max)) for name in GROUPS["integer"]},
    "bool": (0, 1),
}
