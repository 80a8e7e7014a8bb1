"""What running a case can come to."""

from dataclasses import astuple, dataclass, field

import numpy as np
from msgspec import Struct

from ...reports.evidence import Symptoms
from ...spec.dtypes import Array
from ..cases.case import Expected
from ..cases.describe import tensor_text
from .portable import mismatches
from .symptoms import symptoms_of

RAISED = frozenset({"accepts-valid", "signature", "returns"})
"""Checks that fail before there is any value to compare."""
FATAL = frozenset({"crash", "hang"})
"""Checks after whose failure the process is of no more use."""


@dataclass(slots=True)
class Violation(Exception):
    check: str
    """The clause, law or built-in check that is broken."""
    message: str
    want: str = ""
    got: str = ""
    step: int = 0
    slots: tuple[int, ...] = ()
    """The slots that are at fault, by their places in the case."""
    kind: str = ""
    """The built-in check that noticed it, where `check` names a law or a clause."""
    known: int | None = None
    """The baseline entry that covers it."""
    symptoms: Symptoms = field(default_factory=dict)
    first_wrong: str | None = None
    """The first wrong element of a result."""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Violation, astuple(self)


class Verdict(Struct):
    violation: Violation | None = None
    checks: set[str] = set()
    """Those that ran. The case counts as checked only if there are any."""
    judged: bool = False
    """Whether any element that rests on a valid call was compared."""
    left_off: bool = False
    """Whether it counts as declined only for an optional output, and all else was judged."""
    not_run: dict[str, str] = {}
    layouts: list[str] = []
    """Of the views that were made."""
    worst: float | None = None
    """The largest error as a share of its bound."""


def identical(got: Array, want: Array) -> bool:
    return got.shape == want.shape and got.dtype == want.dtype and got.tobytes() == want.tobytes()


def difference(got: Array, expected: Expected) -> Violation | None:
    """A violation of `shape`, `dtype` or `values`, if that differs. It has no message yet."""
    want = expected.value
    if got.shape != want.shape or got.dtype != want.dtype:
        check = "shape" if got.shape != want.shape else "dtype"
        return Violation(check, "", tensor_text(want, False), tensor_text(got, False))
    if expected.any_order is not None:
        got = np.sort(got, expected.any_order)
    if got.tobytes() == want.tobytes():
        return None
    wrong = mismatches(got, want, expected.oracle, expected.bound, expected.signed_zero)
    if not np.count_nonzero(wrong):
        return None
    index = tuple(int(i) for i in np.unravel_index(np.argmax(wrong), wrong.shape))
    found = Violation("values", "", tensor_text(want), tensor_text(got), first_wrong=str(got[index]))
    found.symptoms = symptoms_of(got, expected, wrong)
    if expected.bound is None and want.size <= 12:
        return found
    where = f" at {list(index)}" if index else ""
    within = f" within {expected.bound[index]:.3g}" if expected.bound is not None and expected.bound[index] else ""
    exact = expected.oracle[index] if within and expected.oracle is not None else want[index]
    count = f"; {np.count_nonzero(wrong)} of {want.size} elements are wrong" if want.size > 1 else ""
    found.want, found.got = f"{exact!s}{within}{where}", f"{got[index]!s}{where}{count}"
    return found


def share_of_bound(got: Array, expected: Expected) -> float:
    """The worst error among the elements that passed by their bound."""
    assert expected.oracle is not None
    shares = np.abs(got.astype(np.float64) - expected.oracle) / expected.bound
    return float(np.maximum.reduce(shares, None, initial=0.0, where=shares <= 1))
