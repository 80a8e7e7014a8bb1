"""Takes one operator's numbered cases through a worker, and looks into each violation that is news."""

import contextlib
import dataclasses
import time

from ...backends import BackendUnavailableError
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..baseline import Matcher
from ..cases.examples import example_case
from ..cases.freezing import freeze
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..checks.verdict import FATAL, RAISED, Verdict, Violation
from .faults import Faults
from .investigation import Finding, Investigation, attempt, lost_violation
from .job import Batch, Extent, Job, Lessons, Tally
from .process import WorkerLostError
from .pulse import OUTSIDE
from .traits import traits
from .worker import LocalWorker, Worker

_INVESTIGATION_SECONDS = 25
"""Past this, only a failure of a check that has not yet failed is looked into."""
_LOSSES_BEFORE_AVOIDING = 3
_MAX_LOSSES = 12
_MAX_LOST_TIMEOUTS = 2
"""The search ends after so many lost workers, or once those after the first have cost so many times the timeout."""


class Search:
    """It can stop when its time is up, and go on later with another worker."""

    def __init__(self, job: Job, oracle: Oracle) -> None:
        self.job, self.tally, self.lessons = job, Tally(), Lessons()
        self._oracle, self._spec = oracle, oracle.catalogue[job.op]
        self.matcher = Matcher(self._spec, job.entries)
        self._faults = Faults(self.lessons)
        self.new = self._faults.findings
        self.known: dict[int, Finding | None] = {}
        """By the number of the baseline entry; None for one that was not run."""
        self.barred: dict[str, str] = {}
        """Helpers that it had to go on without, each with what it does."""
        self.next = 0
        """The first case that has not run."""
        self.extent = Extent(core=1, swept=1, size=1)
        """Of the plan, once a worker has made it."""
        self.ended_early = ""
        self._plan: Plan | None = None
        self._hung = False
        self._losses, self._lost_seconds, self._investigated_seconds = 0, 0.0, 0.0

    @property
    def finished(self) -> bool:
        return self.next >= self.extent.size or bool(self.ended_early)

    @property
    def plan(self) -> Plan:
        if self._plan is None or self._plan.generator.limits != self.job.limits:
            self._plan = self.job.plan(self._oracle)
        return self._plan

    def run(self, worker: Worker, deadline: float, core_deadline: float) -> None:
        if isinstance(worker, LocalWorker):
            for number in (number for number, entry in enumerate(self.job.entries) if entry.check in FATAL):
                self._know(number, None)
        loss: WorkerLostError | None = None
        while not self.finished:
            began = time.monotonic()
            seconds = (core_deadline if self.next < self.extent.core else deadline) - began
            if seconds <= 0 and not loss:
                return
            try:
                with worker.expecting_a_hang() if self._hung else contextlib.nullcontext():
                    stop = loss.case if loss else None
                    batch: Batch = worker.request("search", self.job, self.next, stop, self.lessons, seconds)
            except WorkerLostError as lost:
                # What it had counted is lost with it, so the cases before the fatal one run again.
                loss = lost
                loss.case = max(loss.case, self.next)
                self._lost_seconds += (time.monotonic() - began) * bool(self._losses)
            else:
                self.tally.add(batch.tally)
                self.next, self.extent = batch.next, batch.extent
                if batch.violation:
                    self._examine(worker, self.next - 1, batch.violation)
            if loss and self.next >= loss.case:
                self.next, self.extent = self.next + 1, Extent.of(self.plan)
                self._examine(worker, self.next - 1, lost_violation(loss, worker), loss)
                loss = None

    def keep(self, finding: Finding) -> int | None:
        """Take a finding as it is: as known if an entry covers it, whose number this gives, or else as new."""
        entry = None if finding.outgrown else self.matcher.find(finding.case, finding.violation)
        if entry is None:
            self.new.append(finding)
        else:
            self._know(entry, finding)
        return entry

    def _know(self, entry: int, finding: Finding | None) -> None:
        self.known.setdefault(entry, finding)
        self.lessons.met_entries.add(entry)
        if self.job.entries[entry].check in FATAL:
            self.lessons.avoided_entries.add(entry)

    def _examine(self, worker: Worker, number: int, violation: Violation, loss: WorkerLostError | None = None) -> None:
        began, fatal = time.monotonic(), violation.check in FATAL
        if fatal:
            worker.stop()
            self._losses += 1
            self._hung |= violation.check == "hang"
        investigation = self._investigation(worker, number, violation)
        case = investigation.original.case
        if loss and (loss.step == OUTSIDE or loss.step >= len(case.steps)):
            # It died between calls, of memory that an earlier one had spoilt.
            violation.step = max(index for index, step in enumerate(case.steps) if step.spec is self._spec)
        if self._bar_helper(worker, case.steps[violation.step].spec, violation):
            self.next = number
        else:
            if loss:
                verdict = Verdict(violation, {violation.check})
                self.tally.count(number, self.extent, case, verdict, self.matcher.covering(case))
            self._investigate(worker, number, investigation)
        spent = time.monotonic() - began
        self._investigated_seconds += spent
        self._lost_seconds += spent * (fatal and self._losses > 1)
        if fatal and (self._losses >= _MAX_LOSSES or self._lost_seconds > _MAX_LOST_TIMEOUTS * worker.timeout):
            self.ended_early = f"the search ended early, at case {number + 1:,}, after {self._losses} lost workers"

    def _investigation(self, worker: Worker, number: int, violation: Violation) -> Investigation:
        """Of that case, or if the number has none, of the last one before it."""
        for earlier in range(min(number, self.plan.size - 1), -1, -1):
            with contextlib.suppress(NoCaseError):
                return Investigation(worker, self.job, self.plan, earlier, violation, self.matcher)
        raise BackendUnavailableError(f"its worker was lost before any case of {self.job.op}: {violation.got}")

    def _bar_helper(self, worker: Worker, helper: Spec, violation: Violation) -> bool:
        """Go on without a helper that crashes, hangs, or raises even on its own example."""
        if helper is self._spec or violation.kind not in FATAL | RAISED:
            return False
        if violation.kind in RAISED:
            try:
                example = freeze(example_case(helper, 0, self._oracle, self.job.limits))
            except (NoCaseError, IndexError):
                return False
            verdict = attempt(worker, dataclasses.replace(self.job, op=helper.op, entries=()), example)
            if not (verdict and verdict.violation and verdict.violation.kind in FATAL | RAISED):
                return False
        self.barred[helper.op] = {"hang": "hangs", "crash": "crashes"}.get(violation.kind, "raises")
        limits = dataclasses.replace(self.job.limits, absent=self.job.limits.absent | {helper.op})
        self.job = dataclasses.replace(self.job, limits=limits)
        return True

    def _investigate(self, worker: Worker, number: int, investigation: Investigation) -> None:
        raw = investigation.original
        if (entry := self.matcher.find(raw.case, raw.violation)) is not None:
            self._know(entry, Finding(raw.case, raw.violation))
            self.tally.count_known(number, self.extent, entry, raw.violation)
            return
        fault = self._faults.place(investigation, hurried=self._investigated_seconds > _INVESTIGATION_SECONDS)
        if raw.violation.check in FATAL and self._losses >= _LOSSES_BEFORE_AVOIDING:
            self._faults.avoid(fault, raw)
        if raw.violation.kind in RAISED:
            worker.stop()  # The exception may have come from a spoilt context.
        shares = self.lessons.explain(raw.violation, traits(raw.case, raw.violation.step))
        self.tally.count_new(number, self.extent, shares or {fault: raw.violation.symptoms}, raw.violation)
