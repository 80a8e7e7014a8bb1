"""The worker's side: holds a backend, and runs numbered or frozen cases on it."""

import itertools
import time
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from ...reports.frozen import FrozenCase
from ...spec.catalogue import Catalogue, SpecSource
from ...spec.expressions import NoCaseError
from ..case.case import HUGE_ROOM, MAX_ELEMENTS, Case
from ..drive.capabilities import Capabilities, capabilities_of
from ..drive.driver import Driver
from ..judge.judge import Judge
from ..judge.verdict import FATAL, Verdict
from ..oracle.oracle import Oracle
from ..oracle.thawing import MalformedCaseError, thaw
from ..triage.baseline import Matcher
from ..triage.known_nodes import KnownNodes
from ..triage.sightings import SeenFaults, Sightings
from ..triage.trials import FailingCase
from .ahead import CasesAhead
from .job import Batch, Job
from .pulse import CASE, CELLS, ELEMENTS, LATE, OUTSIDE, PATIENT, STEP, TICK
from .tally import Tally

_SLICE_SECONDS = 0.25


class Session:
    def __init__(self, make: Callable[[], Any], specs: Sequence[SpecSource], pulse: Any = None) -> None:
        self._make, self._oracle = make, Oracle(Catalogue(specs), defers=True)
        self._pulse = [0] * CELLS if pulse is None else pulse
        self._search: tuple[Job, CasesAhead, Judge] | None = None

    def describe(self) -> Capabilities:
        return self._capabilities

    def search(self, job: Job, start: int, stop: int | None, faults: SeenFaults, seconds: float) -> Batch:
        """Run cases from `start`, until `stop`, the end of a slice of time, or a violation that is news."""
        self._beat(OUTSIDE)
        cases, judge = self._searching(job)
        plan, known = cases.plan, self._known_nodes(job)
        generator, matcher = plan.generator, Matcher(plan.generator.spec, faults.entries)
        batch = Batch(Tally(), Sightings(), start, plan.size)
        deadline = time.monotonic() + min(seconds, _SLICE_SECONDS)
        for number in itertools.count(start):
            self._pulse[CASE] = number
            if number == stop or not plan.has(number):
                break
            batch.next, batch.sightings.swept = number + 1, plan.size.swept
            try:
                case = cases.case(number)
            except NoCaseError:
                continue
            entries = matcher.covering(case)
            if faults.avoids(case, entries, generator.simplest) or known.would_kill(case):
                batch.tally.avoided += 1
                batch.sightings.left_out.append(number)
                batch.sightings.note_case(number, entries, passed=False)
                continue
            with warnings.catch_warnings(record=True) as raised:
                verdict = self._verdict(
                    job, known, judge, case, all(faults.entries[n].check != "hang" for n in entries)
                )
            batch.tally.note_warnings(f"{each.category.__name__}: {each.message}" for each in raised)
            batch.tally.count(case, verdict, number < batch.sightings.swept, plan.recipe(number))
            batch.sightings.note_case(number, entries, passed=bool(verdict.checks and not verdict.violation))
            if (violation := verdict.violation) and (violation.check != "unsupported" or job.strict):
                failing = FailingCase(generator, case, violation)
                if violation.check in FATAL or not faults.account_for(number, failing, matcher, batch.sightings):
                    batch.violation = violation
                    break
            if time.monotonic() > deadline:
                break
        batch.size, batch.sightings.swept = plan.size, plan.size.swept
        batch.tally.not_run |= plan.left_out
        batch.tally.possible_pairs = plan.possible_pairs()
        return batch

    def attempt(self, job: Job, frozen: FrozenCase, effort: int, warm: bool) -> Verdict | None:
        """Run one case; None if it is malformed, undefined or ruled out.

        If `warm`, it runs on the instance of the backend that has run the job's cases, with all that this has compiled.
        """
        self._beat(OUTSIDE)
        room, oracle = HUGE_ROOM if job.huge else MAX_ELEMENTS, self._oracle.at(job.limits.opset)
        try:
            case = thaw(frozen, oracle.catalogue[job.op], oracle, job.limits, room)
        except (NoCaseError, MalformedCaseError):
            return None
        if (known := self._known_nodes(job)).would_kill(case):
            return None
        return self._verdict(job, known, self._searching(job)[1] if warm else self._new_judge(job), case, True, effort)

    @cached_property
    def _capabilities(self) -> Capabilities:
        return capabilities_of(Driver(self._make), self._oracle.catalogue)

    def _searching(self, job: Job) -> tuple[CasesAhead, Judge]:
        if self._search is None or self._search[0] != job:
            self._search = job, CasesAhead(job.plan(self._oracle)), self._new_judge(job)
        return self._search[1:]

    def _known_nodes(self, job: Job) -> KnownNodes:
        return KnownNodes(job.node_entries, self._oracle.at(job.limits.opset), job.limits)

    def _new_judge(self, job: Job) -> Judge:
        opset = job.limits.opset
        return Judge(Driver(self._make, opset), self._capabilities, self._oracle.at(opset), self._beat)

    def _beat(self, step: int | None) -> None:
        self._pulse[STEP] = OUTSIDE if step is None else step
        self._pulse[TICK] += 1

    def _verdict(
        self, job: Job, known: KnownNodes, judge: Judge, case: Case, patient: bool, effort: int = 1
    ) -> Verdict:
        """A call that was late may have been warming up, so its case runs again, and must then be in time."""
        pulse = self._pulse
        pulse[ELEMENTS], pulse[PATIENT], pulse[LATE] = case.work, patient, False
        verdict = judge.verdict(case, effort)
        if pulse[LATE] and not verdict.violation:
            pulse[PATIENT] = False
            verdict = judge.verdict(case, effort)
        if case.spec.is_graph and verdict.violation and (verdict.violation.check != "unsupported" or job.strict):
            verdict = known.excused(case, verdict, judge.verdict)
        self._beat(OUTSIDE)
        return verdict
