"""Reading an image between its pixels."""

from typing import Any

import numpy as np

from .base import Array


def saturated(xp: Any, values: Array, dtype: Any) -> Array:
    """Floats as integers or booleans, cut towards zero and held to the range of `dtype`."""
    if dtype == np.bool_:
        return values != 0
    limits = np.iinfo(dtype)
    return xp.clip(values, float(limits.min), float(np.nextafter(limits.max + 1.0, 0))).astype(dtype)
