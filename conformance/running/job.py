"""What a worker is asked, and what it answers."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from ...reports.record import BackendInfo, Coverage
from ...spec.dtypes import NAME
from ..baseline import Entry
from ..cases.case import Case, Limits
from ..cases.generator import Generator
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..checks.verdict import Verdict, Violation
from .traits import Facts

_SIZE_LIMITS = (0, 1, 64, 1024, 65536)
_SIZE_NAMES = ("0", "1", "<=64", "<=1024", "<=65536", ">65536")
_MAX_REASONS = 20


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
    sweep: bool = True
    huge: bool = False
    entries: tuple[Entry, ...] = ()
    """The baseline's, for this operator and backend."""

    def plan(self, oracle: Oracle) -> Plan:
        generator = Generator(oracle.catalogue[self.op], oracle, self.limits)
        return Plan(generator, self.seed, self.random_cases, self.sweep, self.huge, lazy=True)


@dataclass(slots=True)
class Lessons:
    """What the search has found so far, so that it neither reports nor pays for a fault twice."""

    patterns: list[tuple[str, frozenset[str], int]] = field(default_factory=list)
    """A check, the traits that explain its failure, and the number of that failure."""
    avoided: list[frozenset[str]] = field(default_factory=list)
    """Cases with all of these traits kill the worker, and are left out."""
    avoided_entries: set[int] = field(default_factory=set)
    """So do cases that these baseline entries cover."""
    met_entries: set[int] = field(default_factory=set)

    def explanation(self, check: str, traits: frozenset[str]) -> int | None:
        return next((number for name, needed, number in self.patterns if name == check and needed <= traits), None)


@dataclass(slots=True)
class Tally:
    cases: int = 0
    avoided: int = 0
    declined: Counter[str] = field(default_factory=Counter)
    kinds: defaultdict[Any, int] = field(default_factory=lambda: defaultdict(int))
    """Cases by the checks that ran, their layouts, and their first operand's dtype and rank with their size."""
    not_run: dict[str, str] = field(default_factory=dict)
    worst: float | None = None
    facts: dict[int, Facts] = field(default_factory=dict)
    """By the number of the failure."""

    def count(self, case: Case, verdict: Verdict) -> None:
        if verdict.not_run:
            self.not_run |= verdict.not_run
        if verdict.violation and verdict.violation.check == "unsupported":
            self.declined[verdict.violation.got[:200]] += 1
            return
        step = case.own_step(0)
        if not verdict.checks or step is None:
            return
        self.cases += 1
        if verdict.worst is not None and not verdict.violation:
            self.worst = max(self.worst or 0.0, verdict.worst)
        kind = None
        if step.operands:
            first = step.operands[0]
            value = first.value if first.given is None else first.given
            kind = value.dtype, value.ndim, bisect_left(_SIZE_LIMITS, case.elements)
        self.kinds[tuple(verdict.checks), frozenset(verdict.layouts) if verdict.layouts else (), kind] += 1

    def learn(self, number: int, facts: Facts) -> None:
        if self.facts.setdefault(number, facts) is not facts:
            self.facts[number].merge(facts)

    def add(self, other: "Tally") -> None:
        self.cases += other.cases
        self.avoided += other.avoided
        self.declined += other.declined
        for kind, cases in other.kinds.items():
            self.kinds[kind] += cases
        self.not_run |= other.not_run
        if other.worst is not None:
            self.worst = max(self.worst or 0.0, other.worst)
        for number, facts in other.facts.items():
            self.learn(number, facts)

    def reasons(self) -> dict[str, int]:
        """The commonest reasons for declining, and the rest as one."""
        common = dict(sorted(self.declined.items(), key=lambda item: (-item[1], item[0]))[:_MAX_REASONS])
        rest = self.declined.total() - sum(common.values())
        return common | ({"other reasons": rest} if rest else {})

    def coverage(self) -> Coverage:
        counts: dict[str, Counter[str]] = {name: Counter() for name in Coverage.__struct_fields__}
        for (checks, layouts, kind), cases in self.kinds.items():
            exercised = {"checks": checks, "layouts": layouts or ["contiguous"]}
            if kind:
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
    size: int
    """Of the whole plan."""
    violation: Violation | None = None
    """Of the last case that it ran, if that is news."""
