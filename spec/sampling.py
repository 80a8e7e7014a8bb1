"""Functions for specs whose operator reads a tensor at computed positions.

A position that is computed in float32 is known only to lie in a *span*: its least and its greatest value.
"""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .budget import check_elements
from .dtypes import Array

Span: TypeAlias = tuple[Array, Array]

_DRIFT = 3 * 2.0**-23
"""Six roundings in float32, relative to the largest number on the way."""


def dyadic(x: Any) -> Any:
    """Whether each element is a multiple of 1/256 below 2^14, so that float32 adds a few of them exactly."""
    return (np.asarray(x, np.float64) * 256 % 1 == 0) & (np.abs(x) < 2**14)


def resize_spans(
    shape: Sequence[int], resized: Sequence[int], scales: Sequence[float], roi: Sequence[float], transformation: str
) -> list[Span]:
    """For each axis, where in the input each element of the output lies. The arrays broadcast to the output."""
    spans = []
    for axis, (size, length, scale) in enumerate(zip(shape, resized, scales, strict=True)):
        check_elements([length])
        start, end = roi[axis :: len(shape)]
        steps = np.arange(length, dtype=np.float64).reshape(length, *[1] * (len(shape) - axis - 1))
        if (length, scale, start, end) == (size, 1, 0, 1) or (length, transformation) == (1, "pytorch_half_pixel"):
            spans.append((steps, steps))
        elif transformation == "tf_crop_and_resize":
            spans.append(_cropped(steps, size - 1, start, end))
        elif transformation == "align_corners":
            spans.append(_quotient(steps, length - 1, size - 1) if min(size, length) > 1 else (0 * steps, 0 * steps))
        elif transformation == "asymmetric":
            spans.append(_quotient(steps, length, size) if scale == length / size else _quotient(steps, scale, 1))
        else:
            spans.append(_centred(steps, size, scale, transformation == "half_pixel_symmetric"))
    return spans


def _quotient(steps: Array, new: float, old: float) -> Span:
    """`steps * old / new`. It has no slack on a side to which no order of evaluation errs."""
    exact, ways = steps * old / new, []
    kind: Any
    for kind in (np.float32, np.float64):
        scale, ratio, counted = kind(new / old), kind(old / new), steps.astype(kind)
        ways += [counted / scale, counted * ratio, counted * (1 / scale), steps * ratio, steps / scale]
        ways += [counted * kind(old) / kind(new), counted / kind(new) * kind(old)] * (old != 1)
    return exact - _DRIFT * exact * (np.min(ways, 0) < exact), exact + _DRIFT * exact * (np.max(ways, 0) > exact)


def _centred(steps: Array, size: int, scale: float, symmetric: bool) -> Span:
    shift = (size - len(steps) / scale) / 2 if symmetric else 0
    centres = (steps + 0.5) / scale
    exact = np.frexp(scale)[0] == 0.5 and not shift and max(size, len(steps)) < 2**22
    drift = 0 if exact else _DRIFT * (centres + 0.5 + symmetric * size / 2)
    return centres + shift - 0.5 - drift, centres + shift - 0.5 + drift


def _cropped(steps: Array, last: int, start: float, end: float) -> Span:
    gaps = len(steps) - 1
    shares = steps / gaps if gaps else steps + 0.5
    stride = (end - start) * last / (gaps or 2)
    positions = start * last + (steps if gaps else steps + 1) * stride
    exact = dyadic([start, end, start * last, end * last, stride]).all() and gaps * last < 2**14
    drift = 0 if exact else _DRIFT * last * (abs(start) + (abs(start) + abs(end)) * shares)
    return positions - drift, positions + drift


def span_max(x: Array, spans: Sequence[Span], reach: Sequence[float]) -> Array:
    """The greatest element of `x` within `reach` of each span, on its last axes. Past an edge, the edge repeats."""
    parts = list(zip(range(x.ndim - len(spans), x.ndim), spans, reach, strict=True))
    for axis, (low, high), far in sorted(parts, key=lambda part: part[1][0].size - x.shape[part[0]]):
        size = x.shape[axis]
        low, high = low.clip(0, size - 1), high.clip(0, size - 1)
        first, last = (end.ravel().clip(0, size - 1).astype(np.intp) for end in (np.ceil(low - far), high + far))
        width = int((last - first).max(initial=0)) + 1
        if width > 1 or not np.array_equal(last, np.arange(size)):
            check_elements([width, len(first), x.size // size])
            x = x.take(np.minimum(first + np.arange(width)[:, None], last), axis).max(axis)
    return x


def either(pairs: Sequence[Sequence[Array]]) -> list[list[Array]]:
    """Every way to take one array from each pair. A pair of equal arrays gives one choice."""
    choices = [pair[:1] if np.array_equal(pair[0], pair[1]) else pair for pair in pairs]
    check_elements([*map(len, choices), 256])
    return list(map(list, itertools.product(*choices)))


SAMPLING_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (dyadic, resize_spans, span_max, either)
}
