"""Whether two failing cases show one fault. They count as two only on good evidence."""

from ...spec.dtypes import DTYPES
from ..judge.verdict import FATAL
from .traits import Aspect, Traits, of_aspect
from .trials import FailingCase

_OF_STATE = frozenset({"values", "shape", "state", "unchanged-after-error", "earlier-results", "aliasing"})
"""One wrong state shows as any of these, depending on the calls that follow it."""


def is_plainly_same(raw: FailingCase, other: FailingCase, hurried: bool) -> bool:
    """Whether an unshrunk violation needs no shrinking to be matched with a known fault."""
    violation = raw.violation
    if raw.case.spec.is_graph:
        return False
    if violation.noticed_by == "linearizable" and violation.check == "state":
        return other.violation.check != "linearizable"
    same_place = violation.check == "crash" and "File " in violation.got and violation.got == other.violation.got
    return violation.check == other.violation.check and (hurried or same_place)


def needed_traits(failing: FailingCase) -> Traits:
    """The traits that a fault needs; none where that cannot be told."""
    return failing.traits if failing.case.spec.is_graph or _is_telling(failing) else frozenset()


def _is_telling(failing: FailingCase) -> bool:
    """False where a clause says it all, or where chance had a hand in the case."""
    steady = failing.repeats and (failing.steady or failing.violation.check in FATAL)
    return steady and not _has_history(failing) and failing.violation.noticed_by not in ("rejects", "linearizable")


def _has_history(failing: FailingCase) -> bool:
    return (Aspect.FORM, "history") in failing.traits


def _follows_writes(failing: FailingCase) -> bool:
    """Whether a case of a stateful operator needs more than one call that could have gone wrong."""
    case, violation = failing.case, failing.violation
    steps = [step for step in case.steps[: violation.step + 1] if step.spec is case.spec or step.target]
    return violation.check in _OF_STATE and len(steps) > 1 and any(step.spec.subject for step in steps)


def is_clearer(new: FailingCase, old: FailingCase) -> bool:
    """Whether a new case of a fault would show it better: by repeating, with no threads, with less, or in one call."""
    unthreaded = old.violation.noticed_by == "linearizable" != new.violation.noticed_by
    plainer = _is_telling(new) and needed_traits(new) < needed_traits(old)
    return not old.repeats or unthreaded or plainer or (_follows_writes(old) and not _follows_writes(new))


def is_same_fault(first: FailingCase, second: FailingCase) -> bool:
    if first.case.spec.is_graph:
        one, other = (of_aspect(failing.traits, Aspect.FORM) for failing in (first, second))
        return first.violation.check == second.violation.check and one == other
    if any(failing.violation.noticed_by == "linearizable" and not failing.repeats for failing in (first, second)):
        return True  # A race that does not repeat may only have met the other fault.
    if first.violation.check != second.violation.check:
        both = {first.violation.check, second.violation.check} <= _OF_STATE
        histories = _has_history(first) and _has_history(second)
        return both and (histories or _follows_writes(first) or _follows_writes(second))
    if not (_is_telling(first) and _is_telling(second)):
        return True
    one, other = needed_traits(first), needed_traits(second)
    symptoms = first.violation.symptoms.keys(), second.violation.symptoms.keys()
    unlike = all(symptoms) and symptoms[0].isdisjoint(symptoms[1])
    if of_aspect(one, Aspect.MODE) and of_aspect(other, Aspect.MODE) and not of_aspect(one & other, Aspect.MODE):
        return False
    if unlike and of_aspect(one ^ other, Aspect.DATA, Aspect.DTYPE):
        return False
    one, other = (
        of_aspect(one, Aspect.DTYPE, Aspect.MODE, Aspect.FORM),
        of_aspect(other, Aspect.DTYPE, Aspect.MODE, Aspect.FORM),
    )
    if one ^ other == of_aspect(one ^ other, Aspect.DTYPE):
        return len({DTYPES[dtype].is_float for _, dtype in one ^ other}) <= 1
    return not (one and other and one.isdisjoint(other))
