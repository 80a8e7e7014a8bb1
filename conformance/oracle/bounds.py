"""How far a result may be from the oracle. docs/accuracy.md gives the policy."""

import math
from typing import Any

import numpy as np

from ...spec.dtypes import DTYPES, Array, DType, dtype_of
from ...spec.errors import SpecError
from ...spec.expressions import CONTEXT, MEMO, Env
from ...spec.functions import magnitude
from ...spec.model import Output, Spec
from ..case.case import Expected, Limits


class Bounds:
    """The functions that an output's `accuracy` and `slack` may call."""

    def __init__(self, dtype: DType) -> None:
        self._dtype = dtype
        self._accumulator = min(dtype.eps, DTYPES["float32"].eps)
        """The epsilon of the type in which sums are made."""
        self._rounding = dtype.eps if dtype.eps > self._accumulator else 0.0
        self.unjudged: Any = False
        self.terms = 0
        """Of the longest sum that it was asked about."""

    def ulp(self, x: Array) -> Array:
        """The distance between neighbouring values of the output's dtype, at `x`."""
        _, exponent = np.frexp(np.maximum(np.abs(np.asarray(x, np.float64)), self._dtype.tiny))
        spacing: Array = np.ldexp(self._dtype.eps, exponent - 1)
        return spacing

    def sum_factor(self, terms: Any) -> Any:
        """The error of a sum of so many terms, relative to the sum of their magnitudes."""
        return self._rounding + (terms + 5) * self._accumulator

    def sum_bound(
        self, terms: Any, magnitudes: Array, exact: Any = False, roundings: int = 0, total: Array | None = None
    ) -> Array:
        """The error of a sum. Where `exact`, its terms are whole, so it has none while they fit the accumulator.

        In a 16-bit output's own dtype, `roundings` additions may be done; and each term may be rounded, unless
        `total` gives the magnitude of all that is.
        """
        dtype, most = self._dtype, int(np.max(terms, initial=0)) if isinstance(terms, np.ndarray) else terms
        self.terms = max(self.terms, most)
        factor, whole = (terms + 5) * self._accumulator, 2.0 ** (53 if dtype.name == "float64" else 24)
        factor = factor + self._rounding * (roundings / 2 + (2 if total is None else 0))
        largest, least = np.max(magnitudes, initial=0.0), dtype.tiny * (1 if dtype.name == "float16" else 2 * most + 1)
        if exact is not False:
            exact = np.logical_and(exact, magnitudes <= (2 / dtype.eps if roundings and self._rounding else whole))
            if exact.all():
                return np.zeros(())
        bound = factor * magnitudes + least
        if self._rounding and total is not None:
            bound = bound + self._rounding * total
        if not largest * (1 + np.max(factor, initial=0.0) + self._rounding) < dtype.high:
            # A float16 sum is made in float32, and overflows only as it is rounded.
            reach = total if dtype.name == "float16" and total is not None and not roundings else magnitudes
            self.unjudged = self.unjudged | ((reach + bound > dtype.high) & np.logical_not(exact))
        return np.asarray(bound if exact is False else np.where(exact, 0.0, bound))


def expect(
    spec: Spec, output: Output, bounds: Bounds, value: Array, result: Array, env: Env, results: list[Any], widened: bool
) -> Expected:
    """What is demanded of an output that need not be exact. `result` is the reference's, `value` its rounding."""
    dtype, oracle = dtype_of(value), result.astype(np.float64, copy=False)
    # A widened call has a memo of its own, through which its outputs share what none of them changes.
    shared = env[MEMO] if widened else {}
    env = {**env, MEMO: dict(shared), CONTEXT: bounds, "r": oracle, "eps": dtype.eps, "t": dtype.tiny}
    env.update(zip(spec.fields.outputs, results, strict=False))
    tolerance = output.accuracy if widened and output.accuracy and dtype.is_float else output.slack
    # A float64 oracle has no more precision than the result.
    factor = 2 if tolerance is output.accuracy and dtype.name == "float64" else 1

    def bound_at(result: Array) -> Array:
        bound = np.asarray(tolerance.evaluate(env | {"r": result}) if tolerance else 0.0, np.float64)
        return bound if factor == 1 else factor * bound

    bound, expected = bound_at(oracle), Expected(value, signed_zero=output.signed_zero)
    shared.update((name, env[MEMO][name]) for name in spec.common_lets & env[MEMO].keys())
    if output.also and len(others := output.also.evaluate(env)):
        listed = others if isinstance(others, np.ndarray) else [np.broadcast_to(each, value.shape) for each in others]
        also = np.broadcast_to(np.asarray(listed, np.float64), (len(others), *value.shape))
        also_bound = bound
        if tolerance and not np.isfinite(oracle).all():  # A bound that is relative to NaN says nothing.
            env[MEMO] = dict(shared)
            also_bound = bound_at(np.where(np.isfinite(oracle), oracle, magnitude(also).max(0)))
            env[MEMO] = dict(shared)
        also_bound = np.broadcast_to(np.nan_to_num(also_bound, posinf=0), value.shape)
        expected = expected._replace(also=also, also_bound=also_bound, distinct=_distinct_axis(spec, output, value))
    unjudged = bounds.unjudged | (output.undefined.evaluate(env) if output.undefined else False)
    skipped = np.count_nonzero(unjudged)
    if not (skipped or np.count_nonzero(bound)):
        return expected
    if bound.shape != oracle.shape or not math.isfinite(bound.sum() + oracle.sum()):
        bound = np.where(np.isfinite(oracle), np.fmin(bound, np.inf), 0.0)
    if skipped and output.between:
        low, high = output.between.evaluate(env)
        oracle = np.where(unjudged, (low + high) / 2, oracle)
        bound = np.where(unjudged, (high - low) / 2, bound)
    elif skipped:
        bound = np.where(unjudged, np.inf, bound)
    return expected._replace(oracle=oracle, bound=bound)


def _distinct_axis(spec: Spec, output: Output, value: Array) -> int | None:
    if output.distinct is not None and not -value.ndim <= output.distinct < value.ndim:
        cause = f"`{output.name}` has no axis {output.distinct}: its shape is {list(value.shape)}"
        raise SpecError(spec.place(("outputs", output.name, "distinct")), cause, "Name an axis that it always has.")
    return output.distinct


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
    if expected.also_bound is not None:
        expected = expected._replace(also_bound=limits.factor * expected.also_bound + np.nan_to_num(extra))
    return expected._replace(oracle=oracle, bound=bound + np.where(np.isfinite(oracle), extra, 0.0))
