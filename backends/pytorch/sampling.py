"""Reading an image between its pixels."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

from ..rules.sampling import CUBIC_COEFFICIENT

Tap: TypeAlias = tuple[Tensor, Tensor]
"""For each point, an index along one axis and its weight. An index outside the image reads zero."""


def linear_taps(positions: Tensor) -> list[Tap]:
    below = positions.floor()
    return [(below, 1 - (positions - below)), (below + 1, positions - below)]


def cubic_taps(positions: Tensor) -> list[Tap]:
    a, below, taps = CUBIC_COEFFICIENT, positions.floor(), []
    for step in (-1, 0, 1, 2):
        d = (positions - below - step).abs()
        weight = ((a + 2) * d - (a + 3)) * d * d + 1 if step in (0, 1) else a * (((d - 5) * d + 8) * d - 4)
        taps.append((below + step, weight))
    return taps


def weighted_pixels(images: Tensor, batch: Tensor, taps: Sequence[Sequence[Tap]]) -> Iterator[Tensor]:
    """The terms of an interpolation, with the channels last. `batch` and each axis' taps broadcast over the points."""
    sizes = images.shape[2:]
    pixels = functional.pad(images, [0, 1] * len(sizes)).movedim(1, -1).contiguous()
    inside = [
        [(torch.where((index >= 0) & (index < size), index, size).long(), weight) for index, weight in each]
        for size, each in zip(sizes, taps, strict=True)
    ]
    for corner in itertools.product(*inside):
        indices, weights = zip(*corner, strict=True)
        yield pixels[(batch, *indices)] * math.prod(weights[1:], start=weights[0]).unsqueeze(-1)


def widened(x: Tensor) -> Tensor:
    """In the type in which it is interpolated."""
    return x.to(torch.promote_types(x.dtype, torch.float32) if x.is_floating_point() else torch.float64)


def saturated(values: Tensor, dtype: torch.dtype) -> Tensor:
    """float64 values as integers or booleans, cut towards zero and held to the range of `dtype`."""
    if dtype is torch.bool:
        return values != 0
    limits = torch.iinfo(dtype)
    return values.clamp(float(limits.min), math.nextafter(limits.max + 1.0, 0)).to(dtype)
