"""Shapes and defaults for the Fourier transforms, the windows and the mel filters."""

from typing import Any

import numpy as np

from . import Host, Shape, normalise_axis, require
from .movement import cast_type

HANN = (0.5, -0.5)
"""The coefficient of each multiple of the angle."""
BLACKMAN = (0.42, -0.5, 0.08)


def _number(value: Host, name: str) -> Any:
    require(value.size == 1, f"{name} must be one number")
    return value.item()


def _check_parts(shape: Shape) -> None:
    require(len(shape) >= 2 and shape[-1] in (1, 2), "the last axis must hold a real or a complex number")


def dft_axis_and_length(
    shape: Shape, length: Host | None, axis: Host | int, inverse: int, onesided: int
) -> tuple[int, int]:
    _check_parts(shape)
    place = normalise_axis(axis if isinstance(axis, int) else _number(axis, "axis"), len(shape))
    require(place < len(shape) - 1, "the last axis is not one of the signal")
    require(not onesided or shape[-1] == 1 + inverse, "a one-sided transform is from a real signal, or back to one")
    usual = 2 * (shape[place] - 1) if inverse and onesided else shape[place]
    points = usual if length is None else _number(length, "dft_length")
    require(points > 0, "the transform must have a point")
    return place, points


def stft_step_and_length(
    shape: Shape, step: Host, window: Shape | None, length: Host | None, onesided: int
) -> tuple[int, int]:
    require(len(shape) == 3, "the signal must have three dimensions")
    _check_parts(shape)
    require(not onesided or shape[2] == 1, "only a real signal has a one-sided transform")
    hop = _number(step, "frame_step")
    require(hop > 0, "frame_step must be positive")
    usual = window[0] if window else shape[1]
    points = usual if length is None else _number(length, "frame_length")
    require(window is None or tuple(window) == (points,), "the window must be a vector as long as a frame")
    require(0 < points <= shape[1], "a frame must have a point, and fit the signal")
    return min(hop, shape[1]), points


def output_type(code: int) -> str:
    name = cast_type(code)
    require(name != "bool", "output_datatype must be numeric")
    return name


def window_size(size: Host) -> int:
    points: int = _number(size, "size")
    require(points >= 0, "size must not be negative")
    return points


def hamming_coefficients(alpha: float | None, beta: float | None, before_29: bool) -> tuple[float, float]:
    if before_29:
        return 25 / 46, 21 / 46
    return float(np.float32(0.54)) if alpha is None else alpha, float(np.float32(0.46)) if beta is None else beta


def mel_corners(num_mel_bins: Host, dft_length: Host, sample_rate: Host, lower: Host, upper: Host) -> tuple[int, Host]:
    """The number of frequency bins, and the bins at which the filters' triangles have their corners."""
    bands, points, rate, low, high = (
        _number(each, "each input") for each in (num_mel_bins, dft_length, sample_rate, lower, upper)
    )
    require(bands >= 0 and points >= 0 and rate > 0, "the sizes and the sample rate must not be negative")
    hertz = 700 * np.expm1(np.linspace(np.log1p(low / 700), np.log1p(high / 700), bands + 2, endpoint=False))
    return points // 2 + 1, np.floor((points + 1) * hertz / rate)
