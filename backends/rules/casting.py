"""Checks for the operators that convert between dtypes."""

from . import require
from .dtypes import BITS
from .movement import cast_type

_THRESHOLDS = {"up": 0.5 + 2.0**-53, "nearest": 0.75, "down": 1.0}


def rounding_threshold(round_mode: str) -> float:
    """The least mantissa, as `frexp` gives it, that goes to the next power of two."""
    require(round_mode in _THRESHOLDS, "round_mode must be up, down or nearest")
    return _THRESHOLDS[round_mode]


def bit_cast_type(source: str, to: int) -> str:
    name = cast_type(to)
    require(BITS[name] == BITS[source], "the two dtypes must have the same number of bits")
    return name
