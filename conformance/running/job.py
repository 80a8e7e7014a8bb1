"""What a worker is asked, and what it answers."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...reports.evidence import Symptoms
from ...reports.record import BackendInfo, Coverage
from ...spec.dtypes import NAME
from ..baseline import Entry
from ..cases.case import Case, Limits
from ..cases.generator import Generator
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..checks.verdict import Verdict, Violation
from .traits import Traits

_SIZE_LIMITS = (0, 1, 64, 1024, 65536)
_SIZE_NAMES = ("0", "1", "<=64", "<=1024", "<=65536", ">65536")
_MAX_REASONS = 20
STUDIED = 5000
"""Of the random cases, so many are remembered as having passed or failed."""


@dataclass(frozen=True, slots=True)
class Description:
    """A loaded backend."""

    info: BackendInfo
    limits: Limits
    methods: dict[str, str]
    """The name of its method for each operator that it has, by the operator's key."""
    strays: list[str]
    """Its public methods that match no operator."""
    stubs: set[str]
    has_view: bool
    has_storage: bool


@dataclass(frozen=True, slots=True)
class Job:
    """One operator on one backend."""

    op: str
    limits: Limits
    seed: int = 0
    random_cases: int = 0
    strict: bool = False
    core: bool = True
    sweep: bool = True
    huge: bool = False
    entries: tuple[Entry, ...] = ()
    """The baseline's, for this operator and backend."""

    def plan(self, oracle: Oracle) -> Plan:
        generator = Generator(oracle.catalogue[self.op], oracle, self.limits)
        return Plan(generator, self.seed, self.random_cases, self.sweep, self.huge, lazy=True, core=self.core)


class Extent(NamedTuple):
    """Where the parts of a plan end."""

    core: int
    swept: int
    size: int

    @classmethod
    def of(cls, plan: Plan) -> "Extent":
        return cls(plan.core, plan.swept, plan.size)


class Pattern(NamedTuple):
    """A failure of this check, with these traits and any of these symptoms, shows the fault of this number."""

    check: str
    traits: Traits
    symptoms: frozenset[str]
    fault: int


class Failing(NamedTuple):
    number: int
    """Of the case."""
    step: int
    symptoms: Symptoms


@dataclass(slots=True)
class Lessons:
    """What the search has found so far, so that it neither reports nor pays for a fault twice."""

    patterns: list[Pattern] = field(default_factory=list)
    avoided: list[Traits] = field(default_factory=list)
    """Cases with all of these traits kill the worker, and are left out."""
    avoided_entries: set[int] = field(default_factory=set)
    """So do cases that these baseline entries cover."""
    met_entries: set[int] = field(default_factory=set)

    def explain(self, violation: Violation, traits: Traits) -> dict[int, Symptoms]:
        """The faults that a violation shows, each with its share of the symptoms; none if it is news."""
        fitting = [each for each in self.patterns if each.check == violation.check and each.traits <= traits]
        shares: dict[int, Symptoms] = {}
        unclaimed: Symptoms = {}
        for symptom, errors in violation.symptoms.items():
            owner = next((each for each in fitting if symptom in each.symptoms), None)
            (shares.setdefault(owner.fault, {}) if owner else unclaimed)[symptom] = errors
        if shares:
            shares[min(shares)] |= unclaimed
        return shares if violation.symptoms else {each.fault: {} for each in fitting[:1]}


@dataclass(slots=True)
class Tally:
    cases: int = 0
    judged: int = 0
    """Cases in which an element that rests on a valid call was compared."""
    avoided: int = 0
    declined: Counter[str] = field(default_factory=Counter)
    declined_at_once: Counter[bool] = field(default_factory=Counter)
    """Cases whose first call was declined, by whether they are swept."""
    declined_clauses: set[str] = field(default_factory=set)
    kinds: defaultdict[Any, int] = field(default_factory=lambda: defaultdict(int))
    """Cases by the checks that ran and, if valid, their layouts and their first operand's dtype, rank and size."""
    not_run: dict[str, str] = field(default_factory=dict)
    worst: float | None = None
    passed: list[int] = field(default_factory=list)
    new: dict[int, list[Failing]] = field(default_factory=dict)
    """By the number of the fault."""
    known: dict[int, list[Failing]] = field(default_factory=dict)
    """This and the rest are by the number of the baseline entry."""
    failing: Counter[int] = field(default_factory=Counter)
    covered: Counter[int] = field(default_factory=Counter)
    covered_in_sweep: Counter[int] = field(default_factory=Counter)

    def count(self, number: int, extent: Extent, case: Case, verdict: Verdict, entries: list[int]) -> None:
        """`entries` are those that cover the case."""
        violation, step = verdict.violation, case.own_step(0)
        self.not_run |= verdict.not_run
        for entry in entries:
            self.covered[entry] += 1
            self.covered_in_sweep[entry] += number < extent.swept
        if violation and violation.check == "unsupported":
            self.declined[violation.got[:200]] += 1
            if not verdict.left_off:
                declined = case.steps[violation.step]
                self.declined_at_once[number < extent.swept] += declined is step
                self.declined_clauses.update([declined.clause.slug] if declined.clause else ())
                return
        if not verdict.checks or step is None:
            return
        self.cases += 1
        self.judged += verdict.judged
        if not violation and number < extent.swept + STUDIED:
            self.passed.append(number)
        if verdict.worst is not None:
            self.worst = max(self.worst or 0.0, verdict.worst)
        kind = None
        if step.operands and not step.clause:
            first = step.operands[0]
            value = first.value if first.given is None else first.given
            kind = value.dtype, value.ndim, bisect_left(_SIZE_LIMITS, case.elements), frozenset(verdict.layouts)
        self.kinds[tuple(verdict.checks), kind] += 1

    def count_new(self, number: int, extent: Extent, shares: dict[int, Symptoms], violation: Violation) -> None:
        for fault, symptoms in shares.items() if number < extent.swept + STUDIED else ():
            self.new.setdefault(fault, []).append(Failing(number, violation.step, symptoms))

    def count_known(self, number: int, extent: Extent, entry: int, violation: Violation) -> None:
        self.failing[entry] += 1
        if number < extent.swept + STUDIED:
            self.known.setdefault(entry, []).append(Failing(number, violation.step, violation.symptoms))

    def add(self, other: "Tally") -> None:
        self.cases += other.cases
        self.judged += other.judged
        self.avoided += other.avoided
        self.passed += other.passed
        for name in ("declined", "declined_at_once", "declined_clauses", "not_run", "failing", "covered"):
            getattr(self, name).update(getattr(other, name))
        self.covered_in_sweep.update(other.covered_in_sweep)
        for kind, cases in other.kinds.items():
            self.kinds[kind] += cases
        if other.worst is not None:
            self.worst = max(self.worst or 0.0, other.worst)
        for ours, theirs in ((self.new, other.new), (self.known, other.known)):
            for number, failing in theirs.items():
                ours.setdefault(number, []).extend(failing)

    def reasons(self) -> dict[str, int]:
        """The commonest reasons for declining, and the rest as one."""
        common = dict(sorted(self.declined.items(), key=lambda item: (-item[1], item[0]))[:_MAX_REASONS])
        rest = self.declined.total() - sum(common.values())
        return common | ({"other reasons": rest} if rest else {})

    def coverage(self) -> Coverage:
        counts: dict[str, Counter[str]] = {name: Counter() for name in Coverage.__struct_fields__}
        for (checks, kind), cases in self.kinds.items():
            exercised = {"checks": checks}
            if kind:
                exercised["layouts"] = kind[3] or ["contiguous"]
                exercised |= {"dtypes": [NAME[kind[0]]], "ranks": [str(kind[1])], "sizes": [_SIZE_NAMES[kind[2]]]}
            for field_name, names in exercised.items():
                for name in names:
                    counts[field_name][name] += cases
        return Coverage(**{name: dict(sorted(count.items())) for name, count in counts.items()})


@dataclass(slots=True)
class Batch:
    tally: Tally
    next: int
    """The first case that it did not run."""
    extent: Extent
    violation: Violation | None = None
    """Of the last case that it ran, if that is news."""
