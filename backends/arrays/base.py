"""The tensor handle and the state that all array kernels share."""

import threading
from typing import Any, TypeAlias

Array: TypeAlias = Any
"""A `numpy.ndarray` or a `cupy.ndarray`; never a NumPy scalar."""


class Tensor:
    """A handle on an array, so that an in-place operator can change its shape or move it."""

    __slots__ = ("data", "reserve")

    def __init__(self, data: Array) -> None:
        self.data = data
        self.reserve: Array | None = None
        """Once it has grown: the flat allocation that `data` is the start of."""


class ArrayBase:
    xp: Any
    """The array module."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        """Held while a scalar or a variable is updated."""
