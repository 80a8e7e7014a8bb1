"""Holds baseline entries against their own evidence: is the fault still there, and is it still the same?"""

import contextlib
from dataclasses import replace

from ...reports.evidence import is_same_element, share_has_grown, typical_growth, typical_of
from ..judge.verdict import FATAL
from .baseline import Entry, Matcher
from .sightings import Sighting
from .trials import FailingCase, Trials

_LEAST_COVERED = 30


def review(entry: Entry, trials: Trials, matcher: Matcher, strict: bool) -> tuple[FailingCase | None, str]:
    """The case of the entry's own that fails, if any does; and the reason if it is stale for passing."""
    if entry.check == "missing":
        return None, "the operator is implemented now"
    if entry.check in FATAL and not trials.survives_crashes:
        return None, ""
    counts = entry.check != "unsupported" or strict
    for frozen in entry.fields.passes if counts else ():
        if failing := trials.failing(frozen, entry.check):
            return replace(failing, outgrown=f"a case under `passes` fails now ({entry.place})"), ""
    with trials.expecting_a_hang() if entry.check == "hang" else contextlib.nullcontext():
        verdict, failing = trials.run(entry.fields.case) if entry.fields.case else (None, None)
    if failing and failing.violation.check == entry.check and counts and failing.case.steps:
        failing.outgrown = _other_result(entry, failing) or matcher.outgrown(failing.case, failing.violation)
        return failing, ""
    return None, "its case passes now" if verdict and verdict.checks and not failing else ""


def spread(entry: Entry, swept: list[Sighting], covered: int, sweep: str) -> str:
    """Says so if far more of the swept cases that an entry covers fail than it states, or fail far worse.

    Shares depend on the cases, so they count only in the `sweep` in which they were measured.
    """
    stated, typical = entry.fields.fails, typical_of([each.symptoms for each in swept])
    if entry.fields.sweep != sweep:
        stated, typical = None, {"relative": typical["relative"]} if "relative" in typical else {}
    why = typical_growth(entry.fields.typical, typical)
    if stated is not None and covered >= _LEAST_COVERED and share_has_grown(stated, len(swept) / covered):
        why = f"{len(swept) / covered:.0%} of the cases that it covers fail, and not {stated:.0%}"
    return f"{why} ({entry.place})" if why else ""


def _other_result(entry: Entry, failing: FailingCase) -> str:
    stated, got = entry.fields.got, failing.violation.first_wrong
    same = stated is None or got is None or is_same_element(stated, got)
    return "" if same else f"its case gave {stated}, and now gives {got} ({entry.place})"
