"""What a search knows of an operator's faults, and where it has seen them. Both travel to and from a worker."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ...reports.evidence import Symptoms
from ..case.case import Case, Step
from ..judge.verdict import FATAL, Violation
from .baseline import Entry, Matcher
from .traits import Traits, traits_of
from .trials import FailingCase

STUDIED = 5000
"""Of the random cases, so many are remembered as having passed or failed."""


class Pattern(NamedTuple):
    """A violation of this check, with these traits and any of these symptoms, shows the fault of this number."""

    check: str
    traits: Traits
    symptoms: frozenset[str]
    fault: int


class Sighting(NamedTuple):
    number: int
    """Of the case."""
    step: int
    symptoms: Symptoms


@dataclass
class Sightings:
    swept: int = 0
    """The cases before the random ones."""
    passed: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)
    """For being like a case that killed the worker."""
    new: dict[int, list[Sighting]] = field(default_factory=dict)
    """By the number of the fault."""
    known: dict[int, list[Sighting]] = field(default_factory=dict)
    """This and the rest are by the number of the baseline entry."""
    failing: Counter[int] = field(default_factory=Counter)
    covered: Counter[int] = field(default_factory=Counter)
    covered_in_sweep: Counter[int] = field(default_factory=Counter)

    def note_case(self, number: int, entries: list[int], passed: bool) -> None:
        """`entries` are those that cover the case."""
        self.covered.update(entries)
        self.covered_in_sweep.update(entries if number < self.swept else ())
        if passed and number < self.swept + STUDIED:
            self.passed.append(number)

    def note_known(self, number: int, entry: int, violation: Violation) -> None:
        self.failing[entry] += 1
        if number < self.swept + STUDIED:
            self.known.setdefault(entry, []).append(Sighting(number, violation.step, violation.symptoms))

    def note_new(self, number: int, shares: dict[int, Symptoms], violation: Violation) -> None:
        for fault, symptoms in shares.items() if number < self.swept + STUDIED else ():
            self.new.setdefault(fault, []).append(Sighting(number, violation.step, symptoms))

    def add(self, other: "Sightings") -> None:
        self.swept = other.swept
        self.passed += other.passed
        self.left_out += [number for number in other.left_out if number < self.swept + STUDIED]
        self.failing.update(other.failing)
        self.covered.update(other.covered)
        self.covered_in_sweep.update(other.covered_in_sweep)
        for ours, theirs in ((self.new, other.new), (self.known, other.known)):
            for number, seen in theirs.items():
                ours.setdefault(number, []).extend(seen)


@dataclass
class SeenFaults:
    """So that a search neither reports nor pays for a fault twice. Only `Triage` changes it."""

    entries: tuple[Entry, ...] = ()
    met: set[int] = field(default_factory=set)
    """The numbers of the entries whose fault has shown."""
    patterns: list[Pattern] = field(default_factory=list)
    avoided: list[Traits] = field(default_factory=list)
    """Cases with all of these traits kill the worker."""

    def avoids(self, case: Case, entries: list[int], simplest: Step | None) -> bool:
        """Whether a case, which these entries cover, is like one that killed the worker."""
        if any(entry in self.met and self.entries[entry].check in FATAL for entry in entries):
            return True
        own = [index for index, step in enumerate(case.steps) if step.spec is case.spec] if self.avoided else []
        return any(needed <= traits_of(case, index, simplest) for index in own[:8] for needed in self.avoided)

    def explain(self, failing: FailingCase) -> dict[int, Symptoms]:
        """The new faults that a case shows, each with its share of the symptoms; none if it is news."""
        violation = failing.violation
        fitting = [each for each in self.patterns if each.check == violation.check and each.traits <= failing.traits]
        shares: dict[int, Symptoms] = {}
        unclaimed: Symptoms = {}
        for symptom, errors in violation.symptoms.items():
            owner = next((each for each in fitting if symptom in each.symptoms), None)
            (shares.setdefault(owner.fault, {}) if owner else unclaimed)[symptom] = errors
        if shares:
            shares[min(shares)] |= unclaimed
        return shares if violation.symptoms else {each.fault: {} for each in fitting[:1]}

    def account_for(self, number: int, failing: FailingCase, matcher: Matcher, sightings: Sightings) -> bool:
        """Note a failing case under the entry or the faults that explain it; False if it is news."""
        entry = matcher.find(failing.case, failing.violation)
        if entry in self.met:
            sightings.note_known(number, entry, failing.violation)
        elif entry is None and (shares := self.explain(failing)):
            sightings.note_new(number, shares, failing.violation)
        else:
            return False
        return True
