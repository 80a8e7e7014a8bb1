"""Sliding windows: as a strided view, which convolution and pooling reduce, and added back into an image."""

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


def overlap_add(xp: Any, terms: Array, axis: Axis, rank: int) -> Array:
    """Merge the first kernel axis and the first input axis of `terms` into an output axis, placed last.

    Tap `k` of element `i` lands at `k * dilation + i * stride`. That is symmetric, so the loop runs
    over the shorter of the two.
    """
    taps, elements = 2, terms.ndim - rank
    others = [index for index in range(terms.ndim) if index not in (taps, elements)]
    if axis.kernel <= axis.size:
        terms, jump, step = terms.transpose(taps, *others, elements), axis.dilation, axis.stride
    else:
        terms, jump, step = terms.transpose(elements, *others, taps), axis.stride, axis.dilation
    total = xp.zeros((*terms.shape[1:-1], axis.begin + axis.out + axis.end), terms.dtype)
    for index in range(len(terms)):
        landing = total[..., index * jump : index * jump + terms.shape[-1] * step : step]
        landing += terms[index]
    return total
