"""Holds one array against what is expected of it. Reproducers carry a copy."""

import numpy as np

from ...spec.dtypes import Array
from ..case.case import Expected
from ..case.text import tensor_text
from .patterns import pattern_text


def identical(got: Array, want: Array) -> bool:
    return got.shape == want.shape and got.dtype == want.dtype and got.tobytes() == want.tobytes()


@np.errstate(all="ignore")
def wrong_elements(got: Array, expected: Expected) -> Array:
    """Each must equal the expected one, or lie within its bound of the oracle."""
    want, oracle, bound = expected.array, expected.oracle, expected.bound
    right = (got == want) | ((got != got) & (want != want))
    if expected.signed_zero and want.dtype.kind not in "biu":
        right &= (want != 0) | (np.signbit(got) == np.signbit(want))
    if oracle is not None and bound is not None:
        wide = got.astype(np.float64)
        right |= np.isinf(bound) | ((np.abs(wide - oracle) <= bound) & (bound > 0))
        right |= np.isinf(wide) & ((oracle + np.sign(wide) * bound).astype(got.dtype) == got)
    if expected.also is not None:
        also, wide = expected.also, got.astype(np.float64)
        same = (also.astype(got.dtype) == got) | (np.isnan(also) & np.isnan(wide))
        right |= (same | (np.abs(wide - also) <= expected.also_bound)).any(0)
    return np.asarray(~right | _repeats(got, expected))


def _repeats(got: Array, expected: Expected) -> Array:
    """The exact elements that equal an earlier one, along an axis where they must be distinct."""
    found, axis = np.zeros(got.shape, bool), expected.distinct
    if axis is None:
        return found
    order = np.argsort(got, axis, kind="stable")
    ordered = np.moveaxis(np.take_along_axis(got, order, axis), axis, 0)
    again = np.concatenate([np.zeros_like(ordered[:1], bool), ordered[1:] == ordered[:-1]])
    np.put_along_axis(found, order, np.moveaxis(again, 0, axis), axis)
    return found if expected.bound is None else np.asarray(found & (expected.bound == 0))


@np.errstate(all="ignore")
def worst_share(got: Array, expected: Expected) -> float:
    """The largest error as a share of its bound. Up to 1, every element is right; NaN leaves that open."""
    if (
        expected.oracle is None
        or expected.bound is None
        or (got.shape, got.dtype) != (expected.array.shape, expected.array.dtype)
    ):
        return np.nan
    errors = got.astype(np.float64)
    errors -= expected.oracle
    errors /= expected.bound
    return float(np.maximum(errors.max(initial=0.0), -errors.min(initial=0.0)))


def difference(got: Array, expected: Expected) -> tuple[str, str, str] | None:
    """`shape`, `dtype` or `values` if that differs, with what is wanted and what was got."""
    want = expected.array
    if got.shape != want.shape or got.dtype != want.dtype:
        return "shape" if got.shape != want.shape else "dtype", tensor_text(want, False), tensor_text(got, False)
    if identical(got, want) or not (wrong := wrong_elements(got, expected)).any():
        return None
    if expected.bound is None and expected.also is None and want.size <= 12:
        return "values", tensor_text(want), tensor_text(got)
    index = tuple(int(i) for i in np.unravel_index(np.argmax(wrong), wrong.shape))
    where = f" at {list(index)}" if index else ""
    within = f" within {expected.bound[index]:.3g}" if expected.bound is not None and expected.bound[index] else ""
    exact = expected.oracle[index] if within and expected.oracle is not None else want[index]
    if expected.also is not None:
        others = dict.fromkeys(map(str, np.moveaxis(expected.also, 0, -1)[index].astype(want.dtype)))
        within += "".join(f" or {other}" for other in list(others)[:4] if other != str(want[index]))
    if _repeats(got, expected)[index]:
        within += f", but none twice along axis {expected.distinct},"
    rest = _of_all_wrong(got, want, wrong, index) if want.size > 1 else ""
    return "values", f"{exact!s}{within}{where}", f"{got[index]!s}{where}{rest}"


@np.errstate(all="ignore")
def _of_all_wrong(got: Array, want: Array, wrong: Array, first: tuple[int, ...]) -> str:
    """How many they are, where they lie, and which is the worst."""
    count = np.count_nonzero(wrong)
    text = f"; {count} of {want.size} elements are wrong"
    if count > 1 and (pattern := pattern_text(wrong)):
        text += f": {pattern}"
    errors = np.where(wrong, np.fmin(np.abs(got.astype(np.float64) - want.astype(np.float64)), np.inf), -1)
    worst = tuple(int(i) for i in np.unravel_index(np.argmax(errors), wrong.shape))
    return text if worst == first else f"{text}; the worst is {got[worst]!s} for {want[worst]!s}, at {list(worst)}"
