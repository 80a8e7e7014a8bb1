"""Reading an image between its pixels."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..rules.sampling import CUBIC_COEFFICIENT
from .base import Array

Tap: TypeAlias = tuple[Array, Array]
"""For each point, an index along one axis and its weight. An index outside the image reads zero."""


def linear_taps(xp: Any, positions: Array) -> list[Tap]:
    below = xp.floor(positions)
    return [(below, 1 - (positions - below)), (below + 1, positions - below)]


def cubic_taps(xp: Any, positions: Array) -> list[Tap]:
    a, [(below, rest), (above, share)] = CUBIC_COEFFICIENT, linear_taps(xp, positions)
    return [
        (below - 1, a * share * rest * rest),
        (below, rest * (1 + share - (a + 2) * share * share)),
        (above, share * (1 + rest - (a + 2) * rest * rest)),
        (above + 1, a * rest * share * share),
    ]


def weighted_pixels(xp: Any, images: Array, batch: Array, taps: Sequence[Sequence[Tap]]) -> Iterator[Array]:
    """The terms of an interpolation, with the channels last. `batch` and each axis' taps broadcast over the points."""
    sizes = images.shape[2:]
    padded = xp.zeros((len(images), *[size + 1 for size in sizes], images.shape[1]), images.dtype)
    padded[(slice(None), *map(slice, sizes))] = xp.moveaxis(images, 1, -1)
    pixels = padded.reshape(-1, images.shape[1])
    inside = [
        [(xp.where((index >= 0) & (index < size), index, size).astype(np.int64), weight) for index, weight in each]
        for size, each in zip(sizes, taps, strict=True)
    ]
    for corner in itertools.product(*inside):
        rows, weights = batch, None
        for size, (index, weight) in zip(sizes, corner, strict=True):
            rows, weights = rows * (size + 1) + index, weight if weights is None else weights * weight
        yield pixels.take(rows, 0) * xp.asarray(weights, images.dtype)[..., None]


def saturated(xp: Any, values: Array, dtype: Any) -> Array:
    """Floats as integers or booleans, cut towards zero and held to the range of `dtype`."""
    if dtype == np.bool_:
        return values != 0
    limits = np.iinfo(dtype)
    return xp.clip(values, float(limits.min), float(np.nextafter(limits.max + 1.0, 0))).astype(dtype)
