"""The calls that a user's model makes, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .dtypes import Array


class Operand(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    value: Array | None = None
    """If it is small, and known before the model runs."""


class ModelCall(NamedTuple):
    origin: str
    """The first node that makes it, and with which symbolic extents. No other call has the same."""
    inputs: list[list[Operand]]
    """For each of the spec's inputs: none if it is left out, and several only if it is variadic."""
    attrs: dict[str, Any]
    nodes: list[str]
    """All that make it."""


@dataclass(frozen=True, eq=False)
class ModelCalls:
    name: str
    """Of the model's file."""
    calls: dict[str, list[ModelCall]] = field(default_factory=dict)
    """The distinct ones, by operator. Each node has one before any has a second."""
    untested: dict[str, dict[str, str]] = field(default_factory=dict)
    """By operator, the nodes that make no call, each with the reason."""
    partly: dict[str, dict[str, str]] = field(default_factory=dict)
    """The same for those that make none at some values of the symbolic extents."""
