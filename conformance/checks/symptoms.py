"""How the wrong elements of a result are wrong, and by how much."""

import numpy as np

from ...reports.evidence import UNBOUNDED, Symptoms
from ...spec.dtypes import EPS, LIMITS, NAME, Array
from ..cases.bounds import Bounds
from ..cases.case import Expected


@np.errstate(all="ignore")
def symptoms_of(got: Array, expected: Expected, wrong: Array) -> Symptoms:
    """An overflow is measured from the largest number, so that a slightly wrong result near it stays slight."""
    dtype = NAME[got.dtype]
    given, want = got[wrong].astype(np.float64), expected.value[wrong].astype(np.float64)
    exact = want if expected.oracle is None else expected.oracle[wrong]
    low, high = map(float, LIMITS[dtype])
    absolute = np.abs(np.clip(given, low, high) - np.clip(exact, low, high))
    step = Bounds(dtype).ulp(want) if dtype in EPS else 1.0
    absolute = np.maximum(absolute, step / 2 if dtype in EPS else step)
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
            }
            left &= ~holds
    return symptoms


def _worst(errors: Array) -> float:
    return float(f"{np.fmin(errors, UNBOUNDED).max():.3g}")
