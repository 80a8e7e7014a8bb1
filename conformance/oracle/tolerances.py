"""A call's bounds as the one pair of numbers that other runners take: `abs(got - want) <= atol + rtol * abs(want)`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...spec.dtypes import Array, dtype_of
from ..case.case import Expected

_MARGIN = 1.01
"""A runner may do its own sum in 16 bits."""
_RELATIVE = [0.0, *(2.0**-power for power in range(52, 2, -1))]
_LOOSEST = 0.25
"""Most of the elements that are not zero must be held to within this share of themselves."""


class Tolerance(NamedTuple):
    rtol: float
    atol: float


class NoToleranceError(Exception):
    """It names the kind of result for which there is none."""


@np.errstate(all="ignore")
def tolerance_of(results: Sequence[Expected]) -> Tolerance:
    """The tightest in powers of two that admits every result which the bounds admit."""
    errors, sizes = (np.concatenate(parts) for parts in zip(*map(_errors_and_sizes, results), strict=True))
    if not errors.any():
        return Tolerance(0.0, 0.0)
    if errors.max() > 2.0**1000:
        raise NoToleranceError("results that no single tolerance can hold")
    options = [Tolerance(rtol, _rounded_up((errors - rtol * sizes).max())) for rtol in _RELATIVE]
    least = errors[errors > 0].min()
    best = min(options, key=lambda option: np.log(np.maximum(option.atol + option.rtol * sizes, least)).sum())
    if sizes.any() and np.median(best.atol / sizes[sizes > 0] + best.rtol) > _LOOSEST:
        raise NoToleranceError("results that no single tolerance can hold")
    return best


def _rounded_up(atol: float) -> float:
    return 2.0 ** math.ceil(math.log2(atol)) if atol > 0 else 0.0


def _errors_and_sizes(expected: Expected) -> tuple[Array, Array]:
    """For each finite float, how far a right result may be from the one that is written, and the size of that."""
    dtype, want = dtype_of(expected.array), expected.array.astype(np.float64)
    oracle = want if expected.oracle is None else expected.oracle
    bound = np.zeros(want.shape) if expected.bound is None else expected.bound
    others = want if expected.also is None else expected.also
    if (
        expected.any_order is not None
        or ((others != oracle) & ~(np.isnan(others) & np.isnan(oracle)) & (others != want)).any()
    ):
        raise NoToleranceError("results with several right answers")
    if np.isinf(bound).any():
        raise NoToleranceError("results with an element that is not judged")
    if not dtype.is_float or dtype.since:
        if ((bound > 0) & (np.abs(want - oracle) + bound >= (dtype.least or 1))).any():
            raise NoToleranceError("results with several right answers")  # Runners compare these exactly.
        return np.zeros(0), np.zeros(0)
    if ((np.abs(oracle) + bound > dtype.high) & (np.abs(oracle) - bound < 2 * dtype.high) & (bound > 0)).any():
        raise NoToleranceError("results that may or may not overflow")
    finite, errors = np.isfinite(want), np.where(bound > 0, _MARGIN * (np.abs(want - oracle) + bound), 0.0)
    return errors[finite], np.abs(want)[finite]
