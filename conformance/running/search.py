"""Takes one operator's numbered cases through a worker, and hands triage each violation that is news."""

import contextlib
import dataclasses
import time

from ...backends import BackendUnavailableError
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..case.codec import freeze
from ..generate.plan import PlanSize
from ..judge.verdict import FATAL, RAISED, Verdict, Violation
from ..oracle.examples import example_case
from ..oracle.oracle import Oracle
from ..triage.triage import Triage
from ..triage.trials import FailingCase, Trials
from .job import Batch, Job
from .process import WorkerLostError
from .tally import Tally
from .worker import Worker
from .worker_trials import WorkerTrials

_LOSSES_BEFORE_AVOIDING = 3
_MAX_GRAPH_FAULTS = 40
_MAX_LOSSES = 12
_MAX_LOST_TIMEOUTS = 2
"""The search ends after so many lost workers, or once those after the first have cost so many times the timeout."""


class Search:
    """It can stop when its time is up, and go on later with another worker."""

    def __init__(self, job: Job, oracle: Oracle, triage: Triage) -> None:
        self.job, self.tally, self._oracle, self._triage = job, Tally(), oracle, triage
        self._spec = oracle.catalogue[job.op]
        self.barred: dict[str, str] = {}
        """Helpers that it had to go on without, each with what it does."""
        self.next = 0
        """The first case that has not run."""
        self.size = PlanSize(core=1, swept=1, whole=1)
        """A guess, until a worker has made the plan."""
        self.ended_early = ""
        self._trials: WorkerTrials | None = None
        self._hung, self._losses, self._lost_seconds = False, 0, 0.0

    @property
    def finished(self) -> bool:
        return self.next >= self.size.whole or bool(self.ended_early)

    def trials(self, worker: Worker) -> WorkerTrials:
        if self._trials is None or (self._trials.worker, self._trials.job) != (worker, self.job):
            self._trials = WorkerTrials(worker, self.job, self._oracle)
        return self._trials

    def run(self, worker: Worker, deadline: float, core_deadline: float) -> None:
        loss: WorkerLostError | None = None
        while not self.finished:
            began = time.monotonic()
            seconds = (core_deadline if self.next < self.size.core else deadline) - began
            if seconds <= 0 and not loss:
                return
            try:
                with worker.expecting_a_hang() if self._hung else contextlib.nullcontext():
                    stop, faults = loss.case if loss else None, self._triage.seen_faults
                    batch: Batch = worker.request("search", self.job, self.next, stop, faults, seconds)
            except WorkerLostError as lost:
                # What it had counted is lost with it, so the cases before the fatal one run again.
                loss = lost
                loss.case = max(loss.case, self.next)
                self._lost_seconds += time.monotonic() - began if self._losses else 0
            else:
                self.tally.add(batch.tally)
                self._triage.sightings.add(batch.sightings)
                self.next, self.size = batch.next, batch.size
                if batch.violation:
                    self._examine(worker, batch.violation, None)
            if loss and self.next >= loss.case:
                plan = self.trials(worker).plan
                plan.has(self.next)
                self.next, self.size = self.next + 1, plan.size
                self._examine(worker, worker.violation_for(loss), loss)
                loss = None

    def _examine(self, worker: Worker, violation: Violation, loss: WorkerLostError | None) -> None:
        """Of the last case that ran."""
        began, fatal, trials = time.monotonic(), violation.check in FATAL, self.trials(worker)
        if fatal:
            worker.stop()
            self._losses += 1
            self._hung |= violation.check == "hang"
        number, failing = self._last_case(trials, violation)
        case = failing.case
        if loss and not 0 <= loss.step < len(case.steps):
            # It died between calls, of memory that an earlier one had spoilt.
            violation.step = max(index for index, step in enumerate(case.steps) if step.spec is self._spec)
        if self._bar_helper(worker, case.steps[violation.step].spec, violation):
            self.next = number
        else:
            if loss:
                self.tally.count(case, Verdict(violation, {violation.check}), number < self.size.swept)
                self._triage.sightings.note_case(number, self._triage.matcher.covering(case), passed=False)
            if is_new := self._triage.matcher.find(case, violation) is None:
                worker.expect_restarts()
            self._triage.examine(trials, number, failing, avoid=fatal and self._losses >= _LOSSES_BEFORE_AVOIDING)
            if violation.noticed_by in RAISED and is_new:
                worker.stop()  # The exception may have come from a spoilt context.
        self._lost_seconds += time.monotonic() - began if fatal and self._losses > 1 else 0
        if self._spec.is_graph and self._triage.new_faults >= _MAX_GRAPH_FAULTS:
            self.ended_early = f"the search ended early, at graph {number + 1:,}, after {_MAX_GRAPH_FAULTS} faults"
        if fatal and (self._losses >= _MAX_LOSSES or self._lost_seconds > _MAX_LOST_TIMEOUTS * worker.timeout):
            self.ended_early = f"the search ended early, at case {number + 1:,}, after {self._losses} lost workers"

    def _last_case(self, trials: Trials, violation: Violation) -> tuple[int, FailingCase]:
        for number in filter(trials.plan.has, range(self.next - 1, -1, -1)):
            with contextlib.suppress(NoCaseError):
                case, choices = trials.plan.traced(number)
                return number, FailingCase(trials.generator, case, violation, choices=choices)
        raise BackendUnavailableError(f"its worker was lost before any case of {self.job.op}: {violation.got}")

    def _bar_helper(self, worker: Worker, helper: Spec, violation: Violation) -> bool:
        """Go on without a helper that crashes, hangs, or raises even on its own example."""
        if helper is self._spec or violation.noticed_by not in FATAL | RAISED:
            return False
        if violation.noticed_by in RAISED:
            try:
                example = freeze(example_case(helper, 0, self._oracle, self.job.limits))
            except (NoCaseError, IndexError):
                return False
            verdict = worker.attempt(dataclasses.replace(self.job, op=helper.op), example)
            if not (verdict and verdict.violation and verdict.violation.noticed_by in FATAL | RAISED):
                return False
        self.barred[helper.op] = {"hang": "hangs", "crash": "crashes"}.get(violation.noticed_by, "raises")
        limits = dataclasses.replace(self.job.limits, absent=self.job.limits.absent | {helper.op})
        self.job = dataclasses.replace(self.job, limits=limits)
        return True
