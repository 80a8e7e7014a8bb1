"""The distinct faults of one operator. Two failures count as two only on good evidence."""

from ...spec.dtypes import FLOATS
from ..checks.verdict import FATAL
from .investigation import Finding, Investigation
from .job import Lessons, Pattern
from .traits import DATA, DTYPE, FORM, MODE, Traits, of_aspect, traits

SHRINK_SECONDS = 6.0
"""For each of the two rounds that a failure may need."""
_HURRIED_SECONDS = 1.0
_OF_STATE = frozenset({"values", "shape", "state", "unchanged-after-error", "earlier-results", "aliasing"})
"""One wrong state shows as any of these, depending on the calls that follow it."""


class Faults:
    def __init__(self, lessons: Lessons) -> None:
        self.findings: list[Finding] = []
        self._lessons = lessons
        self._second_chances = 2
        """A later case may show a fault that did not repeat, and be one that does."""

    def place(self, investigation: Investigation, hurried: bool) -> int:
        """The number of the fault that a violation shows, which is shrunk and added if it is new."""
        raw = investigation.original
        check, seen = raw.violation.check, traits(raw.case, raw.violation.step)
        if shares := self._lessons.explain(raw.violation, seen):
            return min(shares)
        symptoms = frozenset(raw.violation.symptoms)
        number = next((n for n, other in enumerate(self.findings) if _plainly_same(raw, other, hurried)), None)
        needed: Traits = frozenset()
        if number is None:
            seconds = _HURRIED_SECONDS if hurried else SHRINK_SECONDS
            finding = investigation.shrunk(seconds)
            if (number := self._twin(finding)) is None:
                finding = investigation.confirmed(finding, seconds)
                number = self._twin(finding)
            if number is None:
                number = len(self.findings)
                self.findings.append(finding)
            elif _is_clearer(finding, old := self.findings[number]):
                better = investigation.confirmed(finding, seconds)
                self.findings[number] = better if better.repeats else old
            if not self.findings[number].repeats and self._second_chances:
                self._second_chances -= 1
                return number
            needed = _needed(finding)
            if finding.violation.symptoms.keys() & symptoms:
                symptoms = frozenset(finding.violation.symptoms)
            self._lessons.patterns.append(Pattern(check, needed, frozenset(finding.violation.symptoms), number))
        if check not in FATAL:
            dtype = of_aspect(seen, DTYPE) if needed else frozenset()
            self._lessons.patterns.append(Pattern(check, needed & seen | dtype, symptoms, number))
        return number

    def avoid(self, number: int, raw: Finding) -> None:
        """Leave out further cases like this fatal one, if anything sets them apart."""
        finding = self.findings[number]
        if needed := traits(finding.case, finding.violation.step):
            seen = traits(raw.case, raw.violation.step)
            self._lessons.avoided.append(needed & seen or seen or needed)

    def _twin(self, finding: Finding) -> int | None:
        return next((n for n, other in enumerate(self.findings) if _same(finding, other)), None)


def _plainly_same(raw: Finding, other: Finding, hurried: bool) -> bool:
    """Whether an unshrunk violation needs no shrinking to be matched with a known fault."""
    violation = raw.violation
    if violation.kind == "linearizable" and violation.check == "state":
        return other.violation.check != "linearizable"
    same_place = violation.check == "crash" and "File " in violation.got and violation.got == other.violation.got
    return violation.check == other.violation.check and (hurried or same_place)


def _needed(finding: Finding) -> Traits:
    """The traits that a fault needs; none where that cannot be told."""
    return traits(finding.case, finding.violation.step) if _is_telling(finding) else frozenset()


def _is_telling(finding: Finding) -> bool:
    """False where a clause says it all, or where chance had a hand in the case."""
    steady = finding.repeats and (finding.steady or finding.violation.check in FATAL)
    return steady and not _has_history(finding) and finding.violation.kind not in ("rejects", "linearizable")


def _has_history(finding: Finding) -> bool:
    return (FORM, "history") in traits(finding.case, finding.violation.step)


def _follows_writes(finding: Finding) -> bool:
    """Whether a case of a stateful operator needs more than one call that could have gone wrong."""
    case, violation = finding.case, finding.violation
    steps = [step for step in case.steps[: violation.step + 1] if step.spec is case.spec or step.target]
    return violation.check in _OF_STATE and len(steps) > 1 and any(step.spec.subject for step in steps)


def _is_clearer(new: Finding, old: Finding) -> bool:
    """Whether a new case of a fault would show it better: by repeating, with no threads, with less, or in one call."""
    unthreaded = old.violation.kind == "linearizable" != new.violation.kind
    plainer = _is_telling(new) and _needed(new) < _needed(old)
    return not old.repeats or unthreaded or plainer or (_follows_writes(old) and not _follows_writes(new))


def _same(first: Finding, second: Finding) -> bool:
    if any(finding.violation.kind == "linearizable" and not finding.repeats for finding in (first, second)):
        return True  # A race that does not repeat may only have met the other fault.
    if first.violation.check != second.violation.check:
        both = {first.violation.check, second.violation.check} <= _OF_STATE
        histories = _has_history(first) and _has_history(second)
        return both and (histories or _follows_writes(first) or _follows_writes(second))
    if not (_is_telling(first) and _is_telling(second)):
        return True
    one, other = _needed(first), _needed(second)
    symptoms = first.violation.symptoms.keys(), second.violation.symptoms.keys()
    unlike = all(symptoms) and symptoms[0].isdisjoint(symptoms[1])
    if of_aspect(one, MODE) and of_aspect(other, MODE) and not of_aspect(one & other, MODE):
        return False
    if unlike and of_aspect(one ^ other, DATA, DTYPE):
        return False
    one, other = of_aspect(one, DTYPE, MODE, FORM), of_aspect(other, DTYPE, MODE, FORM)
    if one ^ other == of_aspect(one ^ other, DTYPE):
        return len({dtype in FLOATS for _, dtype in one ^ other}) <= 1
    return not (one and other and one.isdisjoint(other))
