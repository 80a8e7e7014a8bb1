"""A graph as a backend's `compile` gets it. Reproducers carry a copy."""

import copy
import types
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...spec.dtypes import Array


class Node(NamedTuple):
    op: str
    inputs: Sequence[str | list[str] | None]
    attributes: Mapping[str, Any]
    outputs: Sequence[str | None]


class Graph(NamedTuple):
    """docs/graphs.md describes each field."""

    nodes: Sequence[Node]
    inputs: Sequence[str]
    constants: Mapping[str, Array]
    outputs: Sequence[str]
    types: Mapping[str, list[Any]]
    """The dtype and the shape of each value."""
    host: Sequence[str]
    static: bool


def for_a_backend(graph: Graph) -> types.SimpleNamespace:
    """A copy of plain objects, which a compiler may rewrite."""
    own = types.SimpleNamespace(**copy.deepcopy(graph)._asdict())
    own.nodes = [types.SimpleNamespace(**node._asdict()) for node in own.nodes]
    own.types = {name: tuple(described) for name, described in own.types.items()}
    own.host = set(own.host)
    return own
