"""The names of the dtypes that the built-in backends declare, and what their kernels need to know of each."""

import ml_dtypes
import numpy as np

USUAL_DTYPES: tuple[str, ...] = (
    *("float32", "float64", "float16", "bfloat16"),
    *("int32", "int64", "int16", "int8", "uint8", "uint16", "uint32", "uint64", "bool"),
)
FLOAT8 = ("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz")
"""Those that have a sign and a mantissa."""
E8M0 = "float8_e8m0fnu"
"""A power of two, or NaN."""
FINITE_FLOATS = ("float4_e2m1fn", "float6_e2m3fn", "float6_e3m2fn")
"""Every bit pattern of these is a number."""
SMALL_INTEGERS = ("int4", "uint4", "int2", "uint2")
SMALL_DTYPES: tuple[str, ...] = (*FLOAT8, E8M0, *FINITE_FLOATS, *SMALL_INTEGERS)
ALL_DTYPES = (*USUAL_DTYPES, *SMALL_DTYPES)

NAMES = {np.dtype(name): name for name in ALL_DTYPES}
"""`dtype.name` is slow."""

_INFO = {
    name: getattr(ml_dtypes, "finfo" if "float" in name else "iinfo")(np.dtype(name))
    for name in ALL_DTYPES
    if name != "bool"
}
BITS: dict[str, int] = {"bool": 8} | {name: info.bits for name, info in _INFO.items()}
RANGES: dict[str, tuple[float, float]] = {
    name: (float(info.min), float(info.max)) if "float" in name else (info.min, info.max)
    for name, info in _INFO.items()
}
"""The least and the greatest finite value."""
