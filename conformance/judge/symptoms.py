"""How the wrong elements of a result are wrong, and by how much."""

from typing import get_args

import numpy as np

from ...reports.evidence import UNBOUNDED, Measure, Symptoms
from ...spec.dtypes import Array, converted, dtype_of
from ..case.case import Expected
from ..oracle.bounds import Bounds
from .comparing import wrong_elements


@np.errstate(all="ignore")
def symptoms_of(got: Array, expected: Expected, wrong: Array) -> Symptoms:
    """An overflow is measured from the largest number, so that a slightly wrong result near it stays slight."""
    dtype = dtype_of(got)
    given, want = got[wrong].astype(np.float64), expected.array[wrong].astype(np.float64)
    exact = want if expected.oracle is None else expected.oracle[wrong]
    low, high = float(dtype.low), float(dtype.high)
    absolute = np.abs(np.clip(given, low, high) - np.clip(exact, low, high))
    step = Bounds(dtype).ulp(want) if dtype.is_float else 1.0
    absolute = np.maximum(absolute, step / 2 if dtype.is_float else step)
    bound = np.maximum(0.0 if expected.bound is None else expected.bound[wrong], step / 2)
    relative = absolute / np.minimum(np.abs(exact), high)
    tests = {
        "lost nan": np.isnan(want),
        "nan": np.isnan(given),
        "lost infinity": np.isinf(want),
        "infinity": np.isinf(given),
        "sign of zero": (given == 0) & (want == 0),
        "zero": given == 0,
        "value": np.ones(given.shape, bool),
    }
    symptoms: Symptoms = {}
    left = np.ones(given.shape, bool)
    for symptom, holds in tests.items():
        if (these := holds & left).any():
            symptoms[symptom] = {
                "absolute": _worst(absolute[these]),
                "relative": _worst(relative[these]),
                "bounds": _worst((absolute / bound)[these]),
                "elements": float(f"{np.count_nonzero(these) / got.size:.3g}"),
            }
            left &= ~holds
    return symptoms


@np.errstate(all="ignore")
def symptoms_beside(fault: str, got: Array, expected: Expected) -> Symptoms:
    """Of a result with the wrong dtype, shape or handle, whose values may be wrong as well."""
    if got.size != expected.array.size:
        return {"size": {}}
    if got.dtype.kind in "OUS":
        return {fault: {}, "value": dict.fromkeys(get_args(Measure), UNBOUNDED)}
    got = converted(got.reshape(expected.array.shape), expected.array.dtype)
    return {fault: {}} | symptoms_of(got, expected, wrong_elements(got, expected))


def share_of_bound(got: Array, expected: Expected) -> float:
    """The worst error among the elements that passed by their bound."""
    assert expected.oracle is not None
    shares = np.abs(got.astype(np.float64) - expected.oracle) / expected.bound
    return float(np.max(shares, initial=0.0, where=shares <= 1))


def _worst(errors: Array) -> float:
    return float(f"{np.fmin(errors, UNBOUNDED).max():.3g}")
