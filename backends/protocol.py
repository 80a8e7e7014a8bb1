"""The part of the backend protocol that every backend has. docs/backends.md gives the optional members."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Backend(Protocol):
    """Two conversions, plus one method for each operator that it implements."""

    def from_numpy(self, array: NDArray[Any], /) -> Any:
        """Return a tensor handle for a fresh, writable, C-contiguous array, which it may keep."""

    def to_numpy(self, tensor: Any, /) -> NDArray[Any]:
        """Return the handle's present value, after waiting for the device."""
