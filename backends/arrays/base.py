"""The tensor handle and the state that all array kernels share."""

import threading
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np

from ..rules.opsets import Versioned

Array: TypeAlias = Any
"""A `numpy.ndarray` or a `cupy.ndarray`; never a NumPy scalar."""

BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
HALVES = frozenset({np.dtype(np.float16), BFLOAT16})
FLOATS = HALVES | {np.dtype(np.float32), np.dtype(np.float64)}


def widen(array: Array) -> Array:
    """16-bit floats as float32, in which they are computed; any other array as it is."""
    return array.astype(np.float32) if array.dtype in HALVES else array


class Tensor:
    """A handle on an array, so that an in-place operator can change its shape or move it."""

    __slots__ = ("data", "reserve")

    def __init__(self, data: Array) -> None:
        self.data = data
        self.reserve: Array | None = None
        """Once it has grown: the flat allocation that `data` is the start of."""


class ArrayBase(Versioned):
    xp: Any
    """The array module."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        """Held while a scalar or a variable is updated."""

    def _tensor(self, result: Array, dtype: Any = None) -> Tensor:
        """A handle on a result, which may be a NumPy scalar, rounded to `dtype` if one is given."""
        return Tensor(self.xp.asarray(result, dtype))
