"""Works out the condition and the evidence of each new fault, from the run's cases and from more like its own."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

import msgspec

from ...reports.evidence import Evidence, Symptoms, allowance_for, worst_of
from ...reports.frozen import FrozenCase
from ...spec.errors import Place
from ...spec.expressions import Env, NoCaseError
from ..baseline import Condition, call_of, calls_under
from ..cases.case import SMALL_ROOM, Case
from ..cases.choices import Choice, RandomSource, Recorder
from ..cases.freezing import freeze, thaw
from ..cases.plan import Plan
from ..checks.verdict import FATAL
from .conditions import Samples, condition
from .features import Elements, without
from .investigation import Finding, attempt
from .job import STUDIED, Failing, Job, Lessons, Tally
from .shrinking import Shrinker
from .traits import simplest_step, traits
from .worker import Worker

_NEIGHBOURS = 160
_NEIGHBOUR_SECONDS = 3.0
_NEIGHBOUR_WEIGHT = 1 / 8
"""A neighbour shares most of its choices with a failing case, so it says less than an independent case does."""
_REDRAWN = 0.25
_ENOUGH = 200
"""A fault with so many failing cases needs no neighbours."""
_LARGEST_KEPT = 1 << 18
_ESCAPE_ATTEMPTS, _RICH = 40, 8192
"""So many of the largest failing cases, up to this size, are tried without what the condition demands."""
_WITNESS_ELEMENTS = 8
_WITNESS_BYTES = 400


class Neighbours(NamedTuple):
    failing: list[tuple[Env, Symptoms]]
    passing: list[Case]


def evidence_of(failing: Sequence[Failing], more: Sequence[Symptoms] = ()) -> Evidence:
    symptoms = [*(each.symptoms for each in failing), *more]
    numbers = sum(1 << number for number in {each.number for each in failing})
    return Evidence(
        failing=len(failing), numbers=f"{numbers:x}", worst=worst_of(symptoms), allowance=allowance_for(symptoms)
    )


class Study:
    def __init__(self, worker: Worker, job: Job, plan: Plan, tally: Tally, lessons: Lessons) -> None:
        self._worker, self._job, self._plan, self._tally, self._lessons = worker, job, plan, tally, lessons
        self._spec = plan.generator.spec

    def of(self, number: int, finding: Finding) -> tuple[str, Evidence]:
        """The condition of fault `number`, and its evidence."""
        check, failing = finding.violation.check, self._tally.new.get(number, [])
        step = finding.case.own_step(finding.violation.step)
        if step is None:
            return "True", Evidence()
        near = self._neighbours(number, finding, failing)
        calls = [call_of(step), *self._failing_calls(failing), *(call for call, _ in near.failing)]
        passing = [call for case in (*self._passing.values(), *near.passing) for call in calls_under(case, check)[:2]]
        simplest = simplest_step(self._spec, self._plan.generator.oracle) if finding.minimal else None
        weight = len(failing) + _NEIGHBOUR_WEIGHT * len(near.failing)
        faults = {each.fault for each in self._lessons.patterns if each.check == check} - {number}
        others = [self._tally.new.get(fault, []) for fault in faults]
        others += [known for entry, known in self._tally.known.items() if self._job.entries[entry].check == check]
        otherwise = [call for other in others for call in self._failing_calls(other[: _ENOUGH * 2])]
        samples = Samples(calls, weight, passing, otherwise, call_of(simplest) if simplest else None)
        when, demanded = condition(self._spec, samples)
        more = [finding.violation.symptoms, *(symptoms for _, symptoms in near.failing)]
        if escapes := self._escapes(number, finding, failing, when, demanded):
            calls = [call_of(escape.case.steps[0]) for escape in escapes]
            other, _ = condition(self._spec, samples._replace(failing=calls, weight=len(calls) / 2))
            when = "True" if other == "True" else f"({when}) or ({other})"
            more += [escape.violation.symptoms for escape in escapes]

        evidence = evidence_of(failing, more)
        evidence.also = sorted({each.check for each in self._lessons.patterns if each.fault == number} - {check})
        covers = Condition(when, self._spec, Place("a condition"))
        covered = {n: case for n, case in self._passing.items() if any(map(covers, calls_under(case, check)))}
        scale = max(1, self._plan.size / (self._plan.swept + STUDIED))
        evidence.failing, evidence.covered = round(scale * len(failing)), round(scale * (len(failing) + len(covered)))
        if finding.repeats and finding.steady:
            evidence.steady, evidence.passes = True, _witnesses([*covered.values()])
            errors = finding.violation.symptoms.values()
            if any(each.get("relative", 0) > 0.1 for each in errors):
                evidence.got = finding.violation.first_wrong
            swept = sum(each.number < self._plan.swept for each in failing)
            if swept and self._job.sweep and check not in FATAL:
                evidence.fails = round(swept / (swept + sum(n < self._plan.swept for n in covered)), 3)
        return when, evidence

    @cached_property
    def _passing(self) -> dict[int, Case]:
        cases = {}
        for number in self._tally.passed:
            with contextlib.suppress(NoCaseError):
                if (case := self._plan.case(number)).elements <= _LARGEST_KEPT:
                    cases[number] = case
        return cases

    def _failing_calls(self, failing: Sequence[Failing]) -> Iterator[Env]:
        for each in failing:
            with contextlib.suppress(NoCaseError, IndexError):  # A helper that was barred since changes the case.
                if step := self._plan.case(each.number).own_step(each.step):
                    yield call_of(step)

    def _neighbours(self, number: int, finding: Finding, failing: Sequence[Failing]) -> Neighbours:
        """Run failing cases with some of their choices drawn again, to see which choices matter."""
        found, check = Neighbours([], []), finding.violation.check
        if len(failing) >= _ENOUGH or not finding.repeats or finding.violation.kind in ("hang", "linearizable"):
            return found
        random, deadline = Random(0), time.monotonic() + _NEIGHBOUR_SECONDS
        parents = [finding.choices] * 2 + [self._choices(each.number) for each in failing[:: len(failing) // 6 + 1]]
        room = max(SMALL_ROOM, min(4 * finding.case.elements, 2 * _LARGEST_KEPT))
        for turn in range(_NEIGHBOURS):
            if time.monotonic() > deadline:
                break
            pins = {each.key: each.value for each in parents[turn % len(parents)] if random.random() > _REDRAWN}
            with contextlib.suppress(NoCaseError):
                case = self._plan.generator.case(Recorder(RandomSource(turn), pins), room)
                verdict = attempt(self._worker, self._job, freeze(case))
                violation = verdict and verdict.violation
                if verdict and verdict.checks and not violation:
                    found.passing.append(case)
                elif violation and violation.check == check and violation.known is None:
                    step = case.own_step(min(violation.step, len(case.steps) - 1))
                    seen = traits(case, min(violation.step, len(case.steps) - 1))
                    symptoms = self._lessons.explain(violation, seen).get(number)
                    if step and symptoms is not None:
                        found.failing.append((call_of(step), symptoms))
        return found

    def _escapes(
        self, number: int, finding: Finding, failing: Sequence[Failing], when: str, demanded: list[Elements]
    ) -> list[Finding]:
        """Failing cases that lack the elements which the condition demands, and fail all the same; one is shrunk.

        Special values come together, so one that the fault also strikes can hide behind a commoner one.
        """
        check, generator = finding.violation.check, self._plan.generator
        covers, found = Condition(when, self._spec, Place("a condition")), dict[str, Finding]()

        def escapes(frozen: FrozenCase) -> bool:
            violation = (verdict := attempt(self._worker, self._job, frozen)) and verdict.violation
            if not violation or violation.check != check or violation.known is not None:
                return False
            case = thaw(frozen, self._spec, generator.oracle, generator.limits)
            owners = self._lessons.explain(violation, traits(case, 0))
            if covers(call_of(case.steps[0])) or (owners and number not in owners):
                return False
            found[repr(frozen)] = Finding(case, violation)
            return True

        deadline = time.monotonic() + _NEIGHBOUR_SECONDS
        cases = [self._plan.case(each.number) for each in failing if each.number < self._plan.swept] if demanded else []
        richest = sorted((c for c in cases if len(c.steps) == 1 and c.elements <= _RICH), key=lambda c: -c.elements)
        for case, elements in itertools.product(richest[:_ESCAPE_ATTEMPTS] if check not in FATAL else (), demanded):
            if time.monotonic() < deadline:
                escapes(without(case, elements))
        if not found:
            return []
        others = list(found.values())
        shrinker = Shrinker(freeze(others[-1].case), escapes, _NEIGHBOUR_SECONDS)
        shrinker.shrink_case()
        return [found.get(repr(shrinker.best), others[-1]), *others]

    def _choices(self, number: int) -> list[Choice]:
        with contextlib.suppress(NoCaseError):
            return self._plan.traced(number)[1]
        return []


def _witnesses(cases: list[Case]) -> list[FrozenCase]:
    """The first and the last of the small cases that have values to get wrong."""
    small = [case for case in cases if len(case.steps) <= 3 and 0 < case.elements <= _WITNESS_ELEMENTS]
    frozen = [freeze(case) for case in small[:20] + small[20:][-20:] if all(slot.value.size for slot in case.slots)]
    short = [case for case in frozen if len(msgspec.json.encode(case)) <= _WITNESS_BYTES]
    return short[:1] + short[1:][-1:]
