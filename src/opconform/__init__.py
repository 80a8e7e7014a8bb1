"""A conformance suite for tensor-operator backends. docs/running.md shows this API in use."""

from typing import TYPE_CHECKING, Any

from . import conformance

if TYPE_CHECKING:
    from .conformance import Definition, check, check_function, run, strategy, suite

__all__ = ["Definition", "check", "check_function", "run", "strategy", "suite"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(conformance, name)
