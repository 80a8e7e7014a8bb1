"""The unit of work: one operator on one backend, from the first case to its result."""

import contextlib
import dataclasses
import math
import time
from dataclasses import dataclass, field

from ...reports.frozen import FrozenCase
from ...reports.record import Failure, Result, StaleEntry, Status
from ...reports.verdict import NOT_IMPLEMENTED
from ...spec.expressions import NoCaseError
from ...spec.model import CHECKS, Spec
from ..baseline import Baseline, Entry, Matcher
from ..cases.case import Case, Limits, Step
from ..cases.choices import SIMPLEST
from ..cases.examples import example_case
from ..cases.freezing import freeze, thaw
from ..cases.generator import Generator
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..cases.sweep import SMALL_ROOM
from ..checks.verdict import FATAL, RAISED, Verdict, Violation
from ..options import Options
from .failures import to_failure
from .faults import Faults
from .investigation import Finding, Investigation, attempt, lost_violation
from .job import Batch, Job, Lessons, Tally
from .not_run import ruled_out
from .target import Target
from .traits import Facts
from .worker import Worker, WorkerLostError

_STUB_CASES = 10
_INVESTIGATION_SECONDS = 25
"""Past this, only a failure of a check that has not yet failed is looked into."""
_LOSSES_BEFORE_AVOIDING = 3
_MAX_LOSSES = 12
_LOSS_SECONDS = 20
"""An operator's search ends after so many lost workers, or so much time spent on them."""


@dataclass(slots=True)
class Outcome:
    result: Result
    findings: list[Finding | None] = field(default_factory=list)
    """One for each of the result's failures."""
    stale: list[StaleEntry] = field(default_factory=list)


class Unit:
    def __init__(self, target: Target, spec: Spec, oracle: Oracle, options: Options, baseline: Baseline) -> None:
        self._target, self._spec, self._oracle, self._options = target, spec, oracle, options
        self._helpers = Generator(spec, oracle, Limits()).helpers()
        entries = baseline.entries_for(target.description.info, spec.op)
        limits = target.limits(spec, list(self._helpers))
        self._job = Job(
            spec.op, limits, options.seed, options.cases, options.strict, options.sweep, options.huge, entries
        )
        if target.is_stub(spec.op):
            self._job = dataclasses.replace(self._job, sweep=False, random_cases=_STUB_CASES)
        self._matcher = Matcher(spec, entries)
        self._lessons, self._tally = Lessons(), Tally()
        self._faults = Faults(self._lessons)
        self._known: dict[int, Finding] = {}
        self._stale: list[Entry] = []
        self._barred: dict[str, str] = {}
        self._plan: Plan | None = None
        self._losses, self._lost_seconds, self._investigated_seconds = 0, 0.0, 0.0
        self._reason = ""

    def run(self, worker: Worker, seconds: float = math.inf, lossy: bool = False) -> Outcome:
        """With `lossy`, this result carries the backend's one round-trip failure."""
        started, self._worker = time.monotonic(), worker
        if not self._target.method(self._spec.op):
            return self._missing()
        self._check_entries()
        if lossy:
            self._report_round_trip()
        self._search(started + seconds)
        outcome = self._outcome()
        outcome.result.seconds = round(time.monotonic() - started, 3)
        return outcome

    def replay(self, worker: Worker, cases: list[FrozenCase]) -> Outcome:
        """Run these cases alone."""
        self._worker = worker
        if not self._target.method(self._spec.op):
            return self._missing()
        for frozen in cases:
            worker.stop()
            if verdict := attempt(worker, self._job, frozen):
                case = self._thaw(frozen)
                self._tally.count(case, verdict)
                if verdict.violation and (verdict.violation.check != "unsupported" or self._job.strict):
                    self._keep(Finding(case, verdict.violation))
            else:
                self._tally.not_run["replay"] = "a case no longer fits the spec, or the backend rules it out"
        return self._outcome()

    def _search(self, deadline: float) -> None:
        start, size = 0, 1
        loss: tuple[WorkerLostError, float] | None = None
        while start < size and not self._reason:
            began = time.monotonic()
            if began > deadline and self._tally.cases:
                self._tally.not_run["cases"] = f"the time budget left out {size - start:,} of {size:,}"
                return
            try:
                stop = loss[0].case if loss else None
                batch: Batch = self._worker.request("search", self._job, start, stop, self._lessons, deadline - began)
            except WorkerLostError as lost:
                # What it had counted is lost with it, so the cases before the fatal one run again.
                lost.case = max(lost.case, start)
                loss = lost, time.monotonic() - began
                self._lost_seconds += loss[1]
                if lost.case > start:
                    continue
            else:
                self._tally.add(batch.tally)
                start, size = batch.next, batch.size
                if batch.violation:
                    self._examine(start - 1, batch.violation, counted=True)
            if loss and start >= loss[0].case:
                self._examine(start, lost_violation(loss[0]), counted=False)
                start, size, loss = start + 1, self._the_plan().size, None

    def _the_plan(self) -> Plan:
        job = self._job
        if self._plan is None or self._plan.generator.limits != job.limits:
            self._plan = job.plan(self._oracle)
        return self._plan

    def _examine(self, index: int, violation: Violation, counted: bool) -> None:
        began, fatal = time.monotonic(), violation.check in FATAL
        if fatal:
            self._worker.stop()
            self._losses += 1
        with contextlib.suppress(NoCaseError):
            investigation = Investigation(self._worker, self._job, self._the_plan(), index, violation, self._covered)
            case = investigation.original.case
            violation.step = min(violation.step, len(case.steps) - 1)
            if not self._bar_helper(case.steps[violation.step].spec, violation):
                if not counted:
                    self._tally.count(case, Verdict(violation, {violation.check}))
                self._investigate(investigation)
        spent = time.monotonic() - began
        self._investigated_seconds += spent
        self._lost_seconds += spent * fatal
        if fatal and (self._losses >= _MAX_LOSSES or self._lost_seconds > _LOSS_SECONDS * self._options.timeout / 10):
            self._reason = f"the search ended early, at case {index + 1:,}: the worker was lost {self._losses} times"

    def _bar_helper(self, helper: Spec, violation: Violation) -> bool:
        """Go on without a helper that crashes, hangs, or raises even on its own example."""
        if helper is self._spec or violation.kind not in FATAL | RAISED:
            return False
        if violation.kind in RAISED:
            try:
                example = freeze(example_case(helper, 0, self._oracle, self._job.limits))
            except (NoCaseError, IndexError):
                return False
            verdict = attempt(self._worker, dataclasses.replace(self._job, op=helper.op, entries=()), example)
            if not (verdict and verdict.violation and verdict.violation.kind in FATAL | RAISED):
                return False
        if violation.kind == "hang":
            self._target.hanging.add(helper.op)
        self._barred[helper.op] = {"hang": "hangs", "crash": "crashes"}.get(violation.kind, "raises")
        limits = dataclasses.replace(self._job.limits, absent=self._job.limits.absent | {helper.op})
        self._job = dataclasses.replace(self._job, limits=limits)
        return True

    def _covered(self, case: Case, violation: Violation) -> bool:
        return self._matcher.find(case, violation) is not None

    def _investigate(self, investigation: Investigation) -> None:
        raw = investigation.original
        if self._covered(raw.case, raw.violation):
            self._keep(Finding(raw.case, raw.violation))
            return
        number = self._faults.place(investigation, hurried=self._investigated_seconds > _INVESTIGATION_SECONDS)
        if raw.violation.check in FATAL and self._losses >= _LOSSES_BEFORE_AVOIDING:
            self._faults.avoid(number, raw)
        if raw.violation.kind in ("rejects", *RAISED):
            self._worker.stop()  # The exception may have come from a spoilt context.
        if step := raw.case.own_step(raw.violation.step):
            self._tally.learn(number, Facts.of(step))

    def _keep(self, finding: Finding) -> None:
        entry = self._matcher.find(finding.case, finding.violation)
        if entry is None:
            self._faults.findings.append(finding)
        else:
            self._known.setdefault(entry, finding)
            self._lessons.met_entries.add(entry)
            if finding.violation.check in FATAL:
                self._lessons.avoided_entries.add(entry)

    def _thaw(self, frozen: FrozenCase) -> Case:
        return thaw(frozen, self._spec, self._oracle, self._job.limits)

    def _check_entries(self) -> None:
        """Run each baseline entry's own case, which alone can make it stale."""
        for entry in self._job.entries:
            verdict = entry.case and attempt(self._worker, self._job, entry.case)
            if entry.check == "missing" or (verdict and verdict.checks and not verdict.violation):
                self._stale.append(entry)
            elif (
                entry.case
                and verdict
                and verdict.violation
                and (verdict.violation.check != "unsupported" or self._job.strict)
            ):
                case = self._thaw(entry.case)
                if self._covered(case, verdict.violation):
                    self._keep(Finding(case, verdict.violation))

    def _report_round_trip(self) -> None:
        frozen, violation = next(iter(self._target.lossy.values()))
        message = (
            f"has conversions that lose {', '.join(self._target.lossy)}: the adapter is at fault, not a kernel."
            " Mend them, or list the dtypes that work in `dtypes`"
        )
        violation = dataclasses.replace(violation, check="round-trip", message=message)
        self._keep(Finding(thaw(frozen, self._spec, self._oracle, Limits()), violation))

    def _simplest(self) -> Step | None:
        try:
            return Generator(self._spec, self._oracle, Limits()).case(SIMPLEST, SMALL_ROOM).own_step(0)
        except NoCaseError:
            return None

    def _missing(self) -> Outcome:
        spec, options = self._spec, self._options
        result = Result(backend=self._target.name, op=spec.op, family=spec.family, status="unsupported")
        result.reason = NOT_IMPLEMENTED
        hint = f"; is `{stray}` misspelt?" if (stray := self._target.misspelling(spec)) else ""
        if hint:
            result.not_run["missing"] = f"there is no `{spec.method}`{hint}"
        if options.strict or options.names_exactly(spec.op):
            known = next((entry.reason for entry in self._job.entries if entry.check == "missing"), None)
            message = f"has no method `{spec.method}`{hint}"
            result.failures = [Failure(id=f"{spec.op}/missing", message=message, spec=CHECKS["missing"], known=known)]
            result.status = "fail" if known is None else "known"
        return Outcome(result, [None] * len(result.failures))

    def _outcome(self) -> Outcome:
        spec, target, tally = self._spec, self._target, self._tally
        failures = [to_failure(finding) for finding in self._faults.findings]
        for number, (finding, failure) in enumerate(zip(self._faults.findings, failures, strict=True)):
            if step := finding.case.own_step(finding.violation.step):
                tally.learn(number, Facts.of(step))
                failure.condition = tally.facts[number].condition(step, self._simplest())
        for entry, finding in sorted(self._known.items()):
            failures.append(to_failure(finding))
            failures[-1].known, failures[-1].condition = (
                self._job.entries[entry].reason,
                self._job.entries[entry].when,
            )
        not_run = ruled_out(spec, target, self._job.limits, self._helpers, self._barred) | dict(
            sorted(tally.not_run.items())
        )
        if tally.avoided:
            not_run["fatal cases"] = f"{tally.avoided:,} cases like one that killed the worker were left out"
        status: Status = (
            "fail" if self._faults.findings else "known" if failures else "pass" if tally.cases else "unsupported"
        )
        if status == "unsupported":
            self._reason = next(iter(tally.reasons()), None) or "; ".join(dict.fromkeys(not_run.values()))
        result = Result(
            backend=target.name,
            op=spec.op,
            family=spec.family,
            status=status,
            cases=tally.cases,
            unsupported=tally.declined.total(),
            failures=failures,
            reason=self._reason,
            declined=tally.reasons(),
            not_run=not_run,
            coverage=tally.coverage(),
            worst_error=tally.worst,
            relaxed=[str(relaxation) for relaxation in self._options.relaxations(target.name, spec)],
        )
        stale = [entry.stale(target.name) for entry in self._stale if entry.can_go_stale(target.name)]
        return Outcome(
            result, [*self._faults.findings, *(finding for _, finding in sorted(self._known.items()))], stale
        )
