"""Reading an image between its pixels."""

import math

import torch
from torch import Tensor


def widened(x: Tensor) -> Tensor:
    """In the type in which it is interpolated."""
    return x.to(torch.promote_types(x.dtype, torch.float32) if x.is_floating_point() else torch.float64)


def saturated(values: Tensor, dtype: torch.dtype) -> Tensor:
    """float64 values as integers or booleans, cut towards zero and held to the range of `dtype`."""
    if dtype is torch.bool:
        return values != 0
    limits = torch.iinfo(dtype)
    return values.clamp(float(limits.min), math.nextafter(limits.max + 1.0, 0)).to(dtype)
