"""The part of the backend protocol that every backend has. docs/backends.md gives the optional members."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Backend(Protocol):
    """Two conversions, plus one method for each operator that it implements."""

    def from_numpy(self, array: NDArray[Any], /) -> Any:
        """Return a tensor handle for a fresh, writable, C-contiguous array, which it may keep."""

    def to_numpy(self, tensor: Any, /) -> NDArray[Any]:
        """Return the handle's present value, after waiting for the device."""


class GraphNode(Protocol):
    """One call in a graph."""

    op: str
    inputs: list[str | list[str] | None]
    """A name for each of the operator's inputs: `None` if it is omitted, a list if it is variadic."""
    attributes: dict[str, Any]
    outputs: list[str | None]
    """A name for each result, or each part of a variadic one; `None` if it is not wanted."""


class Graph(Protocol):
    """What a backend's optional `compile` is given."""

    nodes: list[GraphNode]
    inputs: list[str]
    constants: dict[str, NDArray[Any]]
    outputs: list[str]
    types: dict[str, tuple[np.dtype[Any], tuple[int | None, ...]]]
    """Of every value. An extent that depends on the data is `None`."""
    host: set[str]
    """The values that are NumPy arrays, not handles."""
    static: bool
    """Whether to compile for exactly the extents in `types`."""
