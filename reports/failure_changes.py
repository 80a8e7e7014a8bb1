"""Which failures of one operator are new in a second run, which have grown, and which are gone."""

from collections.abc import Callable
from typing import NamedTuple

from .evidence import Evidence, excess, is_same_element, typical_growth
from .rechecking import FATAL_CASES, same_sweep
from .record import Effort, Failure, Result
from .verdict import known_failures, new_failures, plural


class Side(NamedTuple):
    result: Result
    effort: Effort

    @property
    def failures(self) -> list[Failure]:
        return known_failures(self.result) + new_failures(self.result)


class FailureChanges(NamedTuple):
    fresh: list[Failure]
    grown: list[tuple[Failure, str]]
    """Each with how it has grown."""
    gone: list[Failure]


def failure_changes(was: Side | None, now: Side, same_cases: bool) -> FailureChanges:
    if was is None:
        return FailureChanges(now.failures, [], [])
    fresh, gone = _unmatched(was, now, same_cases)
    shared, grown = _shared_cases(was.effort, now.effort), []
    for failure in now.failures:
        earlier = [old for old in was.failures if _may_be_one(old, failure)]
        if not earlier:
            continue
        growth = _growth(failure, earlier, was, now, shared)
        lost_entry = failure.known is None and all(old.known is not None for old in earlier)
        if growth and failure not in fresh:
            grown.append((failure, growth))
        elif failure in fresh and not (growth or lost_entry) and _numbers([failure]) & shared:
            fresh.remove(failure)  # What is left of a fault that is partly fixed shrinks to another call.
    grown_ids, still_failing = {failure.id for failure, _ in grown}, _numbers(now.failures) & shared
    gone = [old for old in gone if old.id not in grown_ids and not _numbers([old]) & still_failing]
    return FailureChanges(fresh, grown, gone)


def _may_be_one(old: Failure, new: Failure) -> bool:
    """Faults in graphs share a few ids, and are named by their nodes."""
    same_nodes = old.condition == new.condition or old.message == new.message
    return old.id == new.id and (same_nodes or not new.id.startswith("graph/"))


def _unmatched(was: Side, now: Side, same_cases: bool) -> tuple[list[Failure], list[Failure]]:
    """The failures that only the new run has, or that it no longer has as known; and those that only the old has."""
    was_known, known = known_failures(was.result), known_failures(now.result)
    gone, fresh = was.failures, now.failures
    for same in _likenesses(same_cases):
        for failure in list(fresh):
            if match := next((old for old in gone if _may_be_one(old, failure) and same(old, failure)), None):
                gone.remove(match)
                if failure in known or match not in was_known:
                    fresh.remove(failure)
    return fresh, gone


def _likenesses(same_cases: bool) -> list[Callable[[Failure, Failure], bool]]:
    """The tests for two failures of one clause being one fault, surest first.

    A message can hold an address, other cases can shrink to another call, and a known failure is not shrunk.
    So the last test tells faults apart only if the same cases were shrunk to different calls, and share no case.
    """
    return [
        lambda old, new: (old.message, old.calls) == (new.message, new.calls),
        lambda old, new: old.condition is not None and old.condition == new.condition,
        lambda old, new: old.known is not None and old.known == new.known,
        lambda old, new: (old.message, old.condition) == (new.message, new.condition),
        lambda old, new: bool(same_cases and _numbers([old]) & _numbers([new])),
        lambda old, new: not same_cases or old.calls == new.calls or new.known is not None,
    ]


def _shared_cases(then: Effort, now: Effort) -> int:
    """A bit for each case that both runs had and ran."""
    if not (same_sweep(then, now) and then.whole and now.whole) or FATAL_CASES in then.gaps:
        return 0
    return (1 << then.swept + (min(then.random_cases, now.random_cases, 1 << 16) if then.seed == now.seed else 0)) - 1


def _numbers(failures: list[Failure]) -> int:
    bits = 0
    for failure in failures:
        bits |= int(failure.evidence.numbers, 16) if failure.evidence and not failure.found_with else 0
    return bits


def _growth(failure: Failure, earlier: list[Failure], was: Side, now: Side, shared: int) -> str | None:
    before = [old.evidence for old in earlier if old.evidence]
    if failure.found_with:
        return None
    if failure.evidence is None or len(before) < len(earlier):
        spread = failure.condition == "True" and all(old.condition not in (None, "True") for old in earlier)
        return "it now fails on calls of every kind" if spread and failure.known is None else None
    evidence = failure.evidence
    if shared and not any(old.found_with for old in earlier):
        newly = (_numbers([failure]) & ~_numbers(was.failures) & shared).bit_count()
        if newly > _chance(before, evidence, (_numbers(earlier) & shared).bit_count()):
            return f"it spread to {plural(newly, 'case')} that did not fail"
    elif was.result.cases and now.result.cases and _have_like_cases(was, now):
        old, new = sum(each.failing for each in before) / was.result.cases, evidence.failing / now.result.cases
        if new > 2 * old + (0.02 if was.effort.sweep == now.effort.sweep else 0.1) and evidence.failing > 10:
            return f"it spread from {old:.1%} of the cases to {new:.1%}"
    for old_failure in earlier:
        got = old_failure.evidence and old_failure.evidence.got
        if got and evidence.got and old_failure.case == failure.case and not is_same_element(got, evidence.got):
            return f"its case gave {got}, and now gives {evidence.got}"
    partly_fixed = evidence.failing < before[0].failing / 2  # What is left of a fault need not be typical of it.
    typical = evidence.typical
    if not same_sweep(was.effort, now.effort):  # Shares of the cases are then not comparable.
        partly_fixed, typical = False, {"relative": typical["relative"]} if "relative" in typical else {}
    if len(before) == 1 and not partly_fixed and (growth := typical_growth(before[0].typical, typical)):
        return growth
    return excess(evidence.worst, [each.allowance for each in before])


def _have_like_cases(was: Side, now: Side) -> bool:
    """Whether a fault would fail about the same share of both runs' cases."""
    kinds = [(side.effort.revision, side.effort.signatures, side.result.excluded) for side in (was, now)]
    return was.effort.replayed is None and now.effort.replayed is None and kinds[0] == kinds[1]


def _chance(before: list[Evidence], now: Evidence, failed: int) -> float:
    """How many more cases the same fault may fail by chance."""
    return failed / 50 if now.steady and all(each.steady for each in before) else 3 + failed / 2
