"""The engine. ARCHITECTURE.md describes its rooms; the names here are the Python API."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..spec.catalogue import Definition
    from .interfaces.api import run
    from .interfaces.function_check import check_function
    from .interfaces.properties import check, strategy
    from .interfaces.pytest_suite import suite

__all__ = ["Definition", "check", "check_function", "run", "strategy", "suite"]

_HOMES = {
    "Definition": "..spec.catalogue",
    "run": ".interfaces.api",
    "strategy": ".interfaces.properties",
    "check": ".interfaces.properties",
    "check_function": ".interfaces.function_check",
    "suite": ".interfaces.pytest_suite",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command and its workers load neither pytest nor Hypothesis."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name], __name__), name)
