"""opconform's Python API. docs/python.md shows it in use."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import run
    from .properties import check, strategy
    from .pytest_suite import suite

__all__ = ["check", "run", "strategy", "suite"]

_HOMES = {"run": "api", "strategy": "properties", "check": "properties", "suite": "pytest_suite"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command and its workers load neither pytest nor Hypothesis."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
