"""How far a result may be from the oracle. docs/accuracy.md gives the policy."""

import math
from typing import Any

import numpy as np

from ...spec.dtypes import DTYPES, Array, DType, dtype_of
from ...spec.expressions import CONTEXT, MEMO, Env
from ...spec.model import Output, Spec
from ..case.case import Expected, Limits


class Bounds:
    """The functions that an output's `accuracy` and `slack` may call."""

    def __init__(self, dtype: DType) -> None:
        self._dtype = dtype
        self.unjudged: Any = False

    def ulp(self, x: Array) -> Array:
        """The distance between neighbouring values of the output's dtype, at `x`."""
        _, exponent = np.frexp(np.maximum(np.abs(np.asarray(x, np.float64)), self._dtype.tiny))
        spacing: Array = np.ldexp(self._dtype.eps, exponent - 1)
        return spacing

    def sum_factor(self, terms: int) -> float:
        """The error of a sum of so many terms, relative to the sum of their magnitudes."""
        spare_bits = max(23 + round(math.log2(self._dtype.eps)), 0)
        roundings = math.ceil(terms / 2 ** (spare_bits / 2)) + 1
        return float(roundings * self._dtype.eps * (3 if self._dtype.name == "float32" else 1))

    def sum_bound(self, terms: int, magnitudes: Array, exact: bool | Array = False, roundings: int = 0) -> Array:
        """The error of a sum. Where `exact`, its terms are whole, so it has none while they fit the accumulator.

        `roundings` counts the additions that may be done in the output's dtype, where that is the narrower.
        """
        dtype = self._dtype
        factor, whole = self.sum_factor(terms), 2.0 ** (53 if dtype.name == "float64" else 24)
        if roundings and dtype.eps > DTYPES["float32"].eps:
            factor, whole = factor + roundings * dtype.eps / 2, 2 / dtype.eps
        bound = factor * magnitudes + dtype.tiny * (1 if dtype.name == "float16" else 2 * terms + 1)
        overflows = magnitudes + bound > dtype.high
        if exact is not False:
            fits = np.logical_and(exact, magnitudes <= whole)
            overflows, bound = overflows & ~fits, np.where(fits, 0.0, bound)
        self.unjudged = self.unjudged | overflows
        return np.asarray(bound)


def expect(
    spec: Spec, output: Output, value: Array, result: Array, env: Env, results: list[Any], widened: bool
) -> Expected:
    """What is demanded of an output that states a tolerance. `result` is the reference's, `value` its rounding."""
    dtype = dtype_of(value)
    bounds, oracle = Bounds(dtype), result.astype(np.float64, copy=False)
    env = {**env, MEMO: {}, CONTEXT: bounds, "r": oracle, "eps": dtype.eps, "t": dtype.tiny}
    env.update(zip(spec.fields.outputs, results, strict=False))
    tolerance = output.accuracy if widened and output.accuracy and dtype.is_float else output.slack
    bound = np.asarray(tolerance.evaluate(env) if tolerance else 0.0, np.float64)
    if tolerance is output.accuracy and dtype.name == "float64":
        bound = 2 * bound  # The oracle has no more precision than the result.
    undefined = output.undefined.evaluate(env) if output.undefined else False
    unjudged = bounds.unjudged | undefined
    skipped = np.count_nonzero(unjudged)
    if not (skipped or np.count_nonzero(bound)):
        return Expected(value, signed_zero=output.signed_zero)
    bound = np.where(np.isfinite(oracle), np.fmin(bound, np.inf), 0.0)
    return Expected(value, oracle, np.where(unjudged, np.inf, bound) if skipped else bound, output.signed_zero)


def loosened(expected: Expected, limits: Limits) -> Expected:
    """A float result, with what the backend's declarations and the user's settings allow it."""
    if not (limits.loosens and (dtype := dtype_of(expected.array)).is_float):
        return expected
    oracle = expected.array.astype(np.float64) if expected.oracle is None else expected.oracle
    extra = limits.ulps * Bounds(dtype).ulp(oracle)
    if dtype.name in limits.flushed:
        extra = extra + np.where((np.abs(oracle) <= dtype.tiny) & (oracle != 0), dtype.tiny, 0.0)
    if expected.bound is None and not extra.any():
        return expected
    bound = limits.factor * (0.0 if expected.bound is None else expected.bound)
    return expected._replace(oracle=oracle, bound=bound + np.where(np.isfinite(oracle), extra, 0.0))
