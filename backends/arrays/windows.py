"""Sliding windows as a strided view, which convolution and pooling both reduce."""

from typing import Any

from ..rules.windows import Axis
from .base import Array


def windows(xp: Any, x: Array, axes: list[Axis], fill: float) -> Array:
    """A view of `x`, padded with `fill`, of shape `(batch, channels, *kernel, *output)`."""
    if any(axis.begin or axis.after for axis in axes):
        padded = xp.full((*x.shape[:2], *[a.begin + a.size + a.after for a in axes]), fill, x.dtype)
        padded[(..., *[slice(a.begin, a.begin + a.size) for a in axes])] = x
        x = padded
    steps = list(zip(axes, x.strides[2:], strict=True))
    return xp.lib.stride_tricks.as_strided(
        x,
        (*x.shape[:2], *[a.kernel for a in axes], *[a.out for a in axes]),
        (*x.strides[:2], *[a.dilation * step for a, step in steps], *[a.stride * step for a, step in steps]),
    )
