"""Takes one operator's numbered cases through a worker, and looks into each violation that is news."""

import contextlib
import dataclasses
import time

from ...backends import BackendUnavailableError
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..baseline import Matcher
from ..cases.case import Case
from ..cases.examples import example_case
from ..cases.freezing import freeze
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..checks.verdict import FATAL, RAISED, Verdict, Violation
from .faults import Faults
from .investigation import Finding, Investigation, attempt, lost_violation
from .job import Batch, Job, Lessons, Tally
from .traits import Facts
from .worker import OUTSIDE, Worker, WorkerLostError

_INVESTIGATION_SECONDS = 25
"""Past this, only a failure of a check that has not yet failed is looked into."""
_LOSSES_BEFORE_AVOIDING = 3
_MAX_LOSSES = 12
_MAX_LOST_TIMEOUTS = 2
"""The search ends after so many lost workers, or once they have cost so many times the timeout."""


class Search:
    def __init__(self, worker: Worker, job: Job, oracle: Oracle, timeout: float) -> None:
        self.job, self.tally = job, Tally()
        self._worker, self._oracle, self._timeout = worker, oracle, timeout
        self._spec = oracle.catalogue[job.op]
        self._matcher, self._lessons = Matcher(self._spec, job.entries), Lessons()
        self._faults = Faults(self._lessons)
        self.new = self._faults.findings
        self.known: dict[int, Finding] = {}
        """By the number of the baseline entry."""
        self.barred: dict[str, str] = {}
        """Helpers that it had to go on without, each with what it does."""
        self.ended_early = ""
        self._plan: Plan | None = None
        self._losses, self._lost_seconds, self._investigated_seconds = 0, 0.0, 0.0

    def run(self, deadline: float) -> None:
        start, size = 0, 1
        loss: WorkerLostError | None = None
        while start < size and not self.ended_early:
            began = time.monotonic()
            if began > deadline and self.tally.cases:
                self.tally.not_run["cases"] = f"the time budget left out {size - start:,} of {size:,}"
                return
            try:
                stop = loss.case if loss else None
                batch: Batch = self._worker.request("search", self.job, start, stop, self._lessons, deadline - began)
            except WorkerLostError as lost:
                # What it had counted is lost with it, so the cases before the fatal one run again.
                loss = lost
                loss.case = max(loss.case, start)
                self._lost_seconds += time.monotonic() - began
            else:
                self.tally.add(batch.tally)
                start, size = batch.next, batch.size
                if batch.violation:
                    self._examine(start - 1, batch.violation)
            if loss and start >= loss.case:
                self._examine(start, lost_violation(loss), loss)
                start, size, loss = start + 1, self._the_plan().size, None

    def covers(self, case: Case, violation: Violation) -> bool:
        return self._matcher.find(case, violation) is not None

    def keep(self, finding: Finding) -> None:
        """Take a finding as it is: as known if the baseline covers it, else as new."""
        entry = self._matcher.find(finding.case, finding.violation)
        if entry is None:
            self.new.append(finding)
            return
        self.known.setdefault(entry, finding)
        self._lessons.met_entries.add(entry)
        if finding.violation.check in FATAL:
            self._lessons.avoided_entries.add(entry)

    def _the_plan(self) -> Plan:
        if self._plan is None or self._plan.generator.limits != self.job.limits:
            self._plan = self.job.plan(self._oracle)
        return self._plan

    def _examine(self, index: int, violation: Violation, loss: WorkerLostError | None = None) -> None:
        began, fatal = time.monotonic(), violation.check in FATAL
        if fatal:
            self._worker.stop()
            self._losses += 1
        investigation = self._investigation(index, violation)
        case = investigation.original.case
        if loss and (loss.step == OUTSIDE or loss.step >= len(case.steps)):
            # It died between calls, of memory that an earlier one had spoilt.
            violation.step = max(number for number, step in enumerate(case.steps) if step.spec is self._spec)
        if not self._bar_helper(case.steps[violation.step].spec, violation):
            if loss:
                self.tally.count(case, Verdict(violation, {violation.check}))
            self._investigate(investigation)
        spent = time.monotonic() - began
        self._investigated_seconds += spent
        self._lost_seconds += spent * fatal
        if fatal and (self._losses >= _MAX_LOSSES or self._lost_seconds > _MAX_LOST_TIMEOUTS * self._timeout):
            self.ended_early = f"the search ended early, at case {index + 1:,}, after {self._losses} lost workers"

    def _investigation(self, index: int, violation: Violation) -> Investigation:
        """Of case `index`, or if that number has no case, of the last one before it."""
        plan = self._the_plan()
        for number in range(min(index, plan.size - 1), -1, -1):
            with contextlib.suppress(NoCaseError):
                return Investigation(self._worker, self.job, plan, number, violation, self.covers)
        raise BackendUnavailableError(f"its worker was lost before any case of {self.job.op}: {violation.got}")

    def _bar_helper(self, helper: Spec, violation: Violation) -> bool:
        """Go on without a helper that crashes, hangs, or raises even on its own example."""
        if helper is self._spec or violation.kind not in FATAL | RAISED:
            return False
        if violation.kind in RAISED:
            try:
                example = freeze(example_case(helper, 0, self._oracle, self.job.limits))
            except (NoCaseError, IndexError):
                return False
            verdict = attempt(self._worker, dataclasses.replace(self.job, op=helper.op, entries=()), example)
            if not (verdict and verdict.violation and verdict.violation.kind in FATAL | RAISED):
                return False
        self.barred[helper.op] = {"hang": "hangs", "crash": "crashes"}.get(violation.kind, "raises")
        limits = dataclasses.replace(self.job.limits, absent=self.job.limits.absent | {helper.op})
        self.job = dataclasses.replace(self.job, limits=limits)
        return True

    def _investigate(self, investigation: Investigation) -> None:
        raw = investigation.original
        if self.covers(raw.case, raw.violation):
            self.keep(Finding(raw.case, raw.violation))
            return
        number = self._faults.place(investigation, hurried=self._investigated_seconds > _INVESTIGATION_SECONDS)
        if raw.violation.check in FATAL and self._losses >= _LOSSES_BEFORE_AVOIDING:
            self._faults.avoid(number, raw)
        if raw.violation.kind in RAISED:
            self._worker.stop()  # The exception may have come from a spoilt context.
        if step := raw.case.own_step(raw.violation.step):
            self.tally.learn(number, Facts.of(step))
