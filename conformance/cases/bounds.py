"""How far a result may be from the oracle. docs/accuracy.md gives the policy."""

import math
from typing import Any

import numpy as np

from ...spec.dtypes import EPS, FLOAT_INFO, LIMITS, NAME, TINY, Array
from ...spec.expressions import CONTEXT, MEMO, Env
from ...spec.model import Output, Spec
from .case import Expected, Limits


class Bounds:
    """The functions that an output's `accuracy` and `slack` may call."""

    def __init__(self, dtype: str) -> None:
        self._dtype = dtype
        self.unjudged: Any = False

    def ulp(self, x: Array) -> Array:
        """The distance between neighbouring values of the output's dtype, at `x`."""
        _, exponent = np.frexp(np.maximum(np.abs(np.asarray(x, np.float64)), TINY[self._dtype]))
        spacing: Array = np.ldexp(EPS[self._dtype], exponent - 1)
        return spacing

    def sum_factor(self, terms: int) -> float:
        """The error of a sum of so many terms, relative to the sum of their magnitudes."""
        spare_bits = max(23 - FLOAT_INFO[self._dtype].nmant, 0)
        roundings = math.ceil(terms / 2 ** (spare_bits / 2)) + 1
        return float(roundings * EPS[self._dtype] * (3 if self._dtype == "float32" else 1))

    def sum_bound(self, terms: int, magnitudes: Array, exact: bool | Array = False, roundings: int = 0) -> Array:
        """The error of a sum. Where `exact`, its terms are whole, so it has none while they fit the accumulator.

        `roundings` counts the additions that may be done in the output's dtype, where that is the narrower.
        """
        dtype = self._dtype
        factor, whole = self.sum_factor(terms), 2.0 ** (53 if dtype == "float64" else 24)
        if roundings and EPS[dtype] > EPS["float32"]:
            factor, whole = factor + roundings * EPS[dtype] / 2, 2 / EPS[dtype]
        bound = factor * magnitudes + TINY[dtype] * (1 if dtype == "float16" else 2 * terms + 1)
        overflows = magnitudes + bound > LIMITS[dtype][1]
        if exact is not False:
            fits = np.logical_and(exact, magnitudes <= whole)
            overflows, bound = overflows & ~fits, np.where(fits, 0.0, bound)
        self.unjudged = overflows if self.unjudged is False else self.unjudged | overflows
        return np.asarray(bound)


def expect(
    spec: Spec, output: Output, value: Array, result: Array, env: Env, results: list[Any], widened: bool
) -> Expected:
    """What is demanded of an output that states a tolerance. `result` is the reference's, `value` its rounding."""
    dtype = NAME[value.dtype]
    bounds, oracle = Bounds(dtype), result.astype(np.float64, copy=False)
    env = {**env, MEMO: {}, CONTEXT: bounds, "r": oracle, "eps": EPS.get(dtype, 0.0), "t": TINY.get(dtype, 0.0)}
    env.update(zip(spec.fields.outputs, results, strict=False))
    tolerance = output.accuracy if widened and output.accuracy and dtype in EPS else output.slack
    bound = np.asarray(tolerance.evaluate(env) if tolerance else 0.0, np.float64)
    if tolerance is output.accuracy and dtype == "float64":
        bound = 2 * bound  # The oracle has no more precision than the result.
    undefined = output.undefined.evaluate(env) if output.undefined else False
    unjudged = bounds.unjudged if undefined is False else bounds.unjudged | undefined
    skipped = unjudged is not False and np.count_nonzero(unjudged)
    if not (skipped or np.count_nonzero(bound)):
        return Expected(value, signed_zero=output.signed_zero)
    bound = np.where(np.isfinite(oracle), np.fmin(bound, np.inf), 0.0)
    return Expected(value, oracle, np.where(unjudged, np.inf, bound) if skipped else bound, output.signed_zero)


def loosen(expected: Expected, limits: Limits) -> None:
    """Allow a float result what the backend's declarations and the user's settings allow."""
    dtype = NAME[expected.value.dtype]
    if dtype not in EPS:
        return
    if expected.pending:
        stated, expected.pending = expected.pending(), None
        expected.oracle, expected.bound, expected.signed_zero = stated.oracle, stated.bound, stated.signed_zero
    oracle = expected.value.astype(np.float64) if expected.oracle is None else expected.oracle
    bound = limits.factor * (0.0 if expected.bound is None else expected.bound)
    extra = limits.ulps * Bounds(dtype).ulp(oracle)
    if dtype in limits.flushed:
        extra = extra + np.where((np.abs(oracle) <= TINY[dtype]) & (oracle != 0), TINY[dtype], 0.0)
    if expected.bound is not None or extra.any():
        expected.oracle, expected.bound = oracle, bound + np.where(np.isfinite(oracle), extra, 0.0)
