"""Works out the condition and the evidence of each new fault, from the run's cases and from more like its own."""

import contextlib
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from random import Random

import msgspec

from ...reports.evidence import Evidence, Symptoms, allowance_for, typical_of, worst_of
from ...reports.frozen import FrozenCase
from ...spec.expressions import MEMO, Env, NoCaseError
from ..case.case import SMALL_ROOM, Case
from ..case.codec import freeze
from ..generate.choices import Choice, RandomSource, Recorder
from ..judge.verdict import FATAL, RAISED
from ..oracle.conditions import Condition, call_of
from .baseline import Matcher, calls_under
from .conditions import Samples, condition
from .features import Elements, without_elements
from .shrinking import Shrinker
from .sightings import STUDIED, SeenFaults, Sighting, Sightings
from .traits import graph_condition
from .trials import FailingCase, Trials

_NEIGHBOURS = 160
_NEIGHBOUR_SECONDS = 3.0
_NEIGHBOUR_WEIGHT = 1 / 8
"""A neighbour shares most of its choices with a failing case, so it says less than an independent case does."""
_REDRAWN = 0.25
_ENOUGH = 200
"""A fault with so many failing cases needs no neighbours."""
_LARGEST_KEPT = 1 << 20
_ESCAPE_ATTEMPTS, _RICH = 40, 8192
"""So many of the largest failing cases, up to this size, are tried without what the condition demands."""
_WITNESS_ELEMENTS = 8
_WITNESS_BYTES = 400


def evidence_of(seen: Sequence[Sighting], more: Sequence[Symptoms] = ()) -> Evidence:
    symptoms = [*(each.symptoms for each in seen), *more]
    numbers = sum(1 << number for number in {each.number for each in seen})
    return Evidence(
        failing=len(seen), numbers=f"{numbers:x}", worst=worst_of(symptoms), allowance=allowance_for(symptoms)
    )


class Study:
    """`sweep` is its digest if it has run whole, and `cases` how many have run in all."""

    def __init__(
        self, trials: Trials, matcher: Matcher, faults: SeenFaults, sightings: Sightings, sweep: str | None, cases: int
    ) -> None:
        self._trials, self._matcher, self._faults, self._sightings = trials, matcher, faults, sightings
        self._sweep, self._cases = sweep, cases

    def of(self, fault: int, shrunk: FailingCase) -> tuple[str, Evidence]:
        """The condition of a fault, and its evidence."""
        spec, check, seen = shrunk.case.spec, shrunk.violation.check, self._sightings.new.get(fault, [])
        if spec.is_graph:
            return self._of_a_graph(fault, shrunk, seen)
        near, passing_near = self._neighbours(fault, shrunk, seen)
        near += self._try_left_out(fault) if check == "crash" and self._trials.survives_crashes else []
        simplest = self._trials.generator.simplest if shrunk.minimal else None
        samples = Samples(
            failing=[*_calls([shrunk, *near]), *self._calls_seen(seen)],
            weight=len(seen) + _NEIGHBOUR_WEIGHT * len(near),
            passing=[
                call for case in (*self._passing.values(), *passing_near) for call in calls_under(case, check)[:2]
            ],
            otherwise=[call for other in self._others(fault, check) for call in self._calls_seen(other[: 2 * _ENOUGH])],
            simplest=call_of(simplest) if simplest else None,
            fatal=check in FATAL,
        )
        when, demanded = condition(spec, samples)
        if escapes := self._escapes(fault, shrunk, seen, when, demanded):
            other, _ = condition(spec, samples._replace(failing=_calls(escapes), weight=len(escapes) / 2))
            wider = other == "True" or set(other.split(" and ")) <= set(when.split(" and "))
            when = other if wider else f"({when}) or ({other})"
        shares = (self._faults.explain(each).get(fault, each.violation.symptoms) for each in (*near, *escapes))
        evidence = evidence_of(seen, [shrunk.violation.symptoms, *shares])
        evidence.also = sorted({each.check for each in self._faults.patterns if each.fault == fault} - {check})
        self._add_cover(evidence, shrunk, seen, Condition(when, spec))
        return when, evidence

    def _of_a_graph(self, fault: int, shrunk: FailingCase, seen: Sequence[Sighting]) -> tuple[str, Evidence]:
        """Its errors go unlimited, since they depend on the nodes that follow the faulty ones."""
        patterns = [each.traits for each in self._faults.patterns if each.fault == fault and each.traits]
        evidence = evidence_of(seen, [shrunk.violation.symptoms])
        if shrunk.violation.noticed_by not in RAISED:
            evidence.allowance, evidence.worst = allowance_for([]), {}
        return graph_condition([shrunk.traits, *patterns]), evidence

    def _add_cover(self, evidence: Evidence, shrunk: FailingCase, seen: Sequence[Sighting], covers: Condition) -> None:
        in_sweep, violation = self._sightings.swept, shrunk.violation
        covered = {n: case for n, case in self._passing.items() if any(map(covers, calls_under(case, violation.check)))}
        scale = max(1, self._cases / (in_sweep + STUDIED))
        evidence.failing, evidence.covered = round(scale * len(seen)), round(scale * (len(seen) + len(covered)))
        if violation.check in FATAL:
            untried = set(self._sightings.left_out) - self._passing.keys()
            left_out = (calls_under(case, violation.check) for _, case in self._outlined(untried))
            evidence.covered += round(scale * sum(any(map(covers, calls)) for calls in left_out))
        if shrunk.repeats and shrunk.steady:
            evidence.steady, evidence.passes = True, _witnesses([*covered.values()])
            evidence.got, swept = violation.first_wrong, [each.symptoms for each in seen if each.number < in_sweep]
            if swept and self._sweep and violation.check not in FATAL:
                evidence.typical, evidence.sweep = typical_of(swept), self._sweep
                evidence.fails = round(len(swept) / (len(swept) + sum(number < in_sweep for number in covered)), 3)

    @cached_property
    def _passing(self) -> dict[int, Case]:
        return {n: case for n, case in self._outlined(self._sightings.passed) if case.elements <= _LARGEST_KEPT}

    def _outlined(self, numbers: Iterable[int]) -> Iterator[tuple[int, Case]]:
        """Conditions read only calls, so a large case goes without its results."""
        for number in numbers:
            with contextlib.suppress(NoCaseError):
                step, elements, finish = self._trials.plan.sketch(number)
                alone = elements > _WITNESS_ELEMENTS and not (step.spec.laws or step.spec.stateful) and MEMO in step.env
                if alone:
                    del step.env[MEMO]
                yield number, Case(step.spec, [step], elements=elements) if alone else finish()

    def _traced(self, numbers: Iterable[int]) -> Iterator[tuple[int, Case, list[Choice]]]:
        for number in numbers:
            with contextlib.suppress(NoCaseError):  # A helper that was barred since changes the plan.
                yield number, *self._trials.plan.traced(number)

    def _calls_seen(self, seen: Sequence[Sighting]) -> list[Env]:
        steps = {each.number: each.step for each in seen}
        return [call_of(step) for n, case in self._outlined(steps) if (step := case.own_step(steps[n]))]

    def _others(self, fault: int, check: str) -> list[list[Sighting]]:
        """The sightings of the other faults that break the same check."""
        new = {each.fault for each in self._faults.patterns if each.check == check} - {fault}
        known = [seen for entry, seen in self._sightings.known.items() if self._faults.entries[entry].check == check]
        return [*(self._sightings.new.get(other, []) for other in new), *known]

    def _neighbours(
        self, fault: int, shrunk: FailingCase, seen: Sequence[Sighting]
    ) -> tuple[list[FailingCase], list[Case]]:
        """Run failing cases with some of their choices drawn again: those that show the fault, and those that pass."""
        failing, passing = list[FailingCase](), list[Case]()
        if len(seen) >= _ENOUGH or not shrunk.repeats or shrunk.violation.noticed_by in ("hang", "linearizable"):
            return failing, passing
        random, deadline = Random(0), time.monotonic() + _NEIGHBOUR_SECONDS
        some = self._traced(each.number for each in seen[:: len(seen) // 6 + 1])
        parents = [shrunk.choices, shrunk.choices, *(choices for *_, choices in some)]
        room = max(SMALL_ROOM, min(4 * shrunk.case.elements, _LARGEST_KEPT))
        for turn in itertools.takewhile(lambda _: time.monotonic() < deadline, range(_NEIGHBOURS)):
            pins = {each.key: each.value for each in parents[turn % len(parents)] if random.random() > _REDRAWN}
            with contextlib.suppress(NoCaseError):
                case = self._trials.generator.case(Recorder(RandomSource(turn), pins), room)
                verdict, found = self._trials.run(freeze(case), warm=len(shrunk.case.steps) == 1)
                if found and self._shows(found, fault):
                    failing.append(found)
                elif verdict and verdict.checks and not found:
                    passing.append(case)
        return failing, passing

    def _try_left_out(self, fault: int) -> list[FailingCase]:
        """Run some cases that were left out as being like a crash, so that its condition spares those that pass."""
        numbers, failing = self._sightings.left_out, list[FailingCase]()
        deadline = time.monotonic() + _NEIGHBOUR_SECONDS
        for number, case, _ in self._traced(Random(0).sample(numbers, min(len(numbers), _NEIGHBOURS))):
            if time.monotonic() > deadline:
                break
            verdict, found = self._trials.run(freeze(case))
            if found and self._shows(found, fault):
                failing.append(found)
            elif verdict and verdict.checks and not found:
                self._passing[number] = case
        return failing

    def _escapes(
        self, fault: int, shrunk: FailingCase, seen: Sequence[Sighting], when: str, demanded: list[Elements]
    ) -> list[FailingCase]:
        """Failing cases that lack the elements which the condition demands, and fail all the same; one is shrunk.

        Special values come together, so one that the fault also strikes can hide behind a commoner one.
        """
        check, covers, found = shrunk.violation.check, Condition(when, shrunk.case.spec), dict[str, FailingCase]()
        if check in FATAL or not demanded:
            return []

        def escapes(frozen: FrozenCase) -> bool:
            failing = self._trials.failing(frozen, check, warm=len(shrunk.case.steps) == 1)
            if not (failing and self._is_new(failing)) or any(map(covers, _calls([failing]))):
                return False
            if fault in (self._faults.explain(failing) or [fault]):
                found[repr(frozen)] = failing
            return repr(frozen) in found

        swept = self._traced(each.number for each in seen if each.number < self._sightings.swept)
        single = [case for _, case, _ in swept if len(case.steps) == 1 and case.elements <= _RICH]
        richest = sorted(single, key=lambda case: -case.elements)[:_ESCAPE_ATTEMPTS]
        deadline = time.monotonic() + _NEIGHBOUR_SECONDS
        for case, elements in itertools.product(richest, demanded):
            if time.monotonic() < deadline:
                escapes(without_elements(case, elements))
        if not (others := list(found.values())):
            return []
        shrinker = Shrinker(freeze(others[-1].case), escapes, _NEIGHBOUR_SECONDS)
        shrinker.shrink_case()
        return [found.get(repr(shrinker.best), others[-1]), *others]

    def _shows(self, failing: FailingCase, fault: int) -> bool:
        return self._is_new(failing) and fault in self._faults.explain(failing)

    def _is_new(self, failing: FailingCase) -> bool:
        return self._matcher.find(failing.case, failing.violation) is None


def _calls(cases: Iterable[FailingCase]) -> list[Env]:
    return [call_of(failing.step) for failing in cases if failing.step]


def _witnesses(cases: list[Case]) -> list[FrozenCase]:
    """The first and the last of the small cases that have values to get wrong."""
    small = [case for case in cases if len(case.steps) <= 3 and 0 < case.elements <= _WITNESS_ELEMENTS]
    frozen = [freeze(case) for case in small[:20] + small[20:][-20:] if all(v.array.size for v in case.values.values())]
    short = [case for case in frozen if len(msgspec.json.encode(case)) <= _WITNESS_BYTES]
    return short[:1] + short[1:][-1:]
