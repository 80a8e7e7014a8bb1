"""The faults of one operator on one backend: each failing case comes in here, and each failure goes out."""

import time

from ...reports.evidence import OF_VALUES, typical_of
from ...reports.record import Failure
from ...spec.model import Spec
from ..judge.verdict import FATAL
from .baseline import Entry, Matcher
from .entries import review, spread
from .failures import to_failure
from .investigation import Investigation
from .likeness import is_clearer, is_plainly_same, is_same_fault, needed_traits
from .sightings import Pattern, SeenFaults, Sightings
from .study import Study, evidence_of
from .traits import Aspect, Traits, of_aspect
from .trials import FailingCase, Trials

SHRINK_SECONDS = 6.0
"""For each of the two rounds that a fault may need."""
_FATAL_SECONDS = {"crash": 24.0, "hang": 60.0}
"""Each attempt that fails costs a process, and for a hang a wait too."""
_LARGE, _MOST_FOR_A_LARGE_CASE = 1 << 17, 5
"""Each so many elements of a case add as much time again, up to so many times in all."""
_HURRIED_SECONDS = 1.0
_UNHURRIED_SECONDS = 25
"""Once shrinking has taken so long in all, only a check that has not yet failed is looked into, and briefly."""
_OUTGROWN = "the failure has outgrown it"


class Triage:
    def __init__(self, spec: Spec, entries: tuple[Entry, ...]) -> None:
        self._spec = spec
        self.seen_faults, self.matcher = SeenFaults(entries), Matcher(spec, entries)
        self.sightings = Sightings()
        self.stale: list[tuple[Entry, str]] = []
        """Each with the reason."""
        self._new: list[FailingCase] = []
        """The case that best shows each new fault."""
        self._known: dict[int, FailingCase | None] = {}
        """The same by the number of the entry; None for one that cannot be run here."""
        self._extra: list[FailingCase] = []
        """New failures from outside the search, which count unless it finds the same check broken."""
        self._spent = 0.0
        self._second_chances = 2
        """A later case may show a fault that did not repeat, and be one that does."""

    @property
    def new_faults(self) -> int:
        return len(self._new)

    def review_entries(self, trials: Trials, strict: bool) -> None:
        """Run each entry's own cases. One that its fault has outgrown covers nothing any more."""
        reviews = [(entry, *review(entry, trials, self.matcher, strict)) for entry in self.seen_faults.entries]
        standing = tuple(entry for entry, failing, _ in reviews if not (failing and failing.outgrown))
        self.seen_faults, self.matcher = SeenFaults(standing), Matcher(self._spec, standing)
        for entry, failing, why_stale in reviews:
            if why := _OUTGROWN if failing and failing.outgrown else why_stale:
                self.stale.append((entry, why))
            if failing:
                self.take(failing)
        for number, entry in enumerate(standing):
            if entry.check in FATAL and not trials.survives_crashes:
                self._meet(number, None)

    def take(self, failing: FailingCase) -> None:
        """A case from outside the search, as it is."""
        entry = None if failing.outgrown else self.matcher.find(failing.case, failing.violation)
        if entry is None:
            self._extra.append(failing)
        else:
            self._meet(entry, failing)

    def examine(self, trials: Trials, number: int, failing: FailingCase, avoid: bool) -> None:
        """Take the plan's case of that number. With `avoid`, further cases like it are left out."""
        if (entry := self.matcher.find(failing.case, failing.violation)) is not None:
            self._meet(entry, failing)
            self.sightings.note_known(number, entry, failing.violation)
            return
        began, shares = time.monotonic(), self.seen_faults.explain(failing)
        fault = min(shares) if shares else self._place(Investigation(trials, number, failing, self.matcher))
        self._spent += time.monotonic() - began
        shares = self.seen_faults.explain(failing) or {fault: failing.violation.symptoms}
        self.sightings.note_new(number, shares, failing.violation)
        if avoid and (needed := self._new[fault].traits):
            self.seen_faults.avoided.append(needed & failing.traits or failing.traits or needed)

    def failures(self, trials: Trials, sweep: str | None, cases: int) -> list[tuple[Failure, FailingCase | None]]:
        """Each with its case, the new ones first. `sweep` is its digest if it has run whole; `cases` have in all."""
        study, found = Study(trials, self.matcher, self.seen_faults, self.sightings, sweep, cases), []
        for number, failing in enumerate(self._new):
            alike = [each for each in self._extra if each.violation.check == failing.violation.check]
            reasons = [self.matcher.outgrown(failing.case, failing.violation), *(each.outgrown for each in alike)]
            failing.outgrown = next(filter(None, reasons), "")
            failure = to_failure(failing.case, failing.violation, failing)
            failure.condition, failure.evidence = study.of(number, failing)
            found.append((failure, failing))
        checks = {failing.violation.check for failing in self._new}
        for failing in (each for each in self._extra if each.violation.check not in checks):
            failing.outgrown = failing.outgrown or self.matcher.outgrown(failing.case, failing.violation)
            found.append((failure := to_failure(failing.case, failing.violation, failing), failing))
            failure.evidence = evidence_of([], [failing.violation.symptoms])
        known = [(self._known_failure(number, case, sweep), case) for number, case in sorted(self._known.items())]
        return sorted([*found, *known], key=lambda pair: pair[0].known is not None)

    def _meet(self, entry: int, failing: FailingCase | None) -> None:
        self._known.setdefault(entry, failing)
        self.seen_faults.met.add(entry)

    def _place(self, investigation: Investigation) -> int:
        """The number of the fault that a case shows, which is shrunk and added if it is new."""
        raw, hurried, patterns = investigation.original, self._spent > _UNHURRIED_SECONDS, self.seen_faults.patterns
        check, symptoms, needed = raw.violation.check, frozenset(raw.violation.symptoms), Traits()
        fault = next((n for n, other in enumerate(self._new) if is_plainly_same(raw, other, hurried)), None)
        if fault is None:
            hurried &= not self._spec.is_graph  # A graph that is not shrunk names no fault.
            seconds = _HURRIED_SECONDS if hurried else _FATAL_SECONDS.get(check, SHRINK_SECONDS)
            seconds *= 1 if hurried else min(1 + raw.case.elements / _LARGE, _MOST_FOR_A_LARGE_CASE)
            fault, shrunk = self._investigate(investigation, seconds)
            if not self._new[fault].repeats and self._second_chances:
                self._second_chances -= 1
                return fault
            needed, least = needed_traits(shrunk), frozenset(shrunk.violation.symptoms)
            if self._spec.is_graph:  # Later nodes turn one symptom into any other.
                symptoms = least = symptoms | least | (frozenset(OF_VALUES) if shrunk.violation.first_wrong else least)
            symptoms = least if least & symptoms else symptoms
            patterns.append(Pattern(check, needed, least, fault))
        if check not in FATAL:
            dtype = of_aspect(raw.traits, Aspect.DTYPE) if needed and not self._spec.is_graph else Traits()
            patterns.append(Pattern(check, needed & raw.traits | dtype, symptoms, fault))
        return fault

    def _investigate(self, investigation: Investigation, seconds: float) -> tuple[int, FailingCase]:
        shrunk = investigation.shrunk(seconds)
        if (fault := self._twin(shrunk)) is None:
            shrunk = investigation.confirmed(shrunk, seconds)
            fault = self._twin(shrunk)
        if fault is None:
            self._new.append(shrunk)
            return len(self._new) - 1, shrunk
        if is_clearer(shrunk, self._new[fault]) and (better := investigation.confirmed(shrunk, seconds)).repeats:
            self._new[fault] = better
        return fault, shrunk

    def _twin(self, failing: FailingCase) -> int | None:
        return next((fault for fault, other in enumerate(self._new) if is_same_fault(failing, other)), None)

    def _known_failure(self, number: int, failing: FailingCase | None, sweep: str | None) -> Failure:
        """An entry whose fault has spread within its condition gives a new failure."""
        entry, sightings = self.seen_faults.entries[number], self.sightings
        if failing is None:
            message, reason = "was not run, as it would end this process", entry.fields.reason
            return Failure(id=entry.fields.id, message=message, kind="crash", known=reason, condition=entry.when)
        failure, seen = to_failure(failing.case, failing.violation), sightings.known.get(number, [])
        failure.condition, failure.evidence = entry.when, evidence_of(seen, [failing.violation.symptoms])
        failure.evidence.failing, failure.evidence.covered = sightings.failing[number], sightings.covered[number]
        in_sweep = [each for each in seen if each.number < sightings.swept]
        failure.evidence.typical = typical_of([each.symptoms for each in in_sweep])
        failure.evidence.steady = entry.fields.fails is not None
        failure.outgrown = spread(entry, in_sweep, sightings.covered_in_sweep[number], sweep) if sweep else ""
        if failure.outgrown:
            self.stale.append((entry, _OUTGROWN))
        else:
            failure.known = entry.fields.reason
        return failure
