"""The unit of work: one operator on one backend, from its job to its result."""

import dataclasses
import math
import time
from dataclasses import dataclass, field

from ...reports.frozen import FrozenCase
from ...reports.record import Failure, Result, StaleEntry
from ...reports.verdict import NOT_IMPLEMENTED
from ...spec.expressions import NoCaseError
from ...spec.model import CHECKS, Spec
from ..baseline import Baseline, Entry
from ..cases.case import SMALL_ROOM, Limits, Step
from ..cases.choices import SIMPLEST
from ..cases.freezing import thaw
from ..cases.generator import Generator
from ..cases.helpers import helpers
from ..cases.oracle import Oracle
from ..checks.verdict import Verdict
from ..options import Options
from .failures import to_failure
from .investigation import Finding, attempt
from .job import Job
from .not_run import ruled_out
from .search import Search
from .target import Target
from .traits import Facts
from .worker import Worker

_STUB_CASES = 10


@dataclass(slots=True)
class Outcome:
    result: Result
    findings: list[Finding | None] = field(default_factory=list)
    """One for each of the result's failures."""
    stale: list[StaleEntry] = field(default_factory=list)


class Unit:
    def __init__(
        self, target: Target, spec: Spec, worker: Worker, oracle: Oracle, options: Options, baseline: Baseline
    ) -> None:
        self._target, self._spec, self._worker, self._oracle, self._options = target, spec, worker, oracle, options
        self._helpers = helpers(oracle.catalogue, spec)
        stub = target.is_stub(spec.op)
        self._job = Job(
            op=spec.op,
            limits=target.limits(spec, list(self._helpers)),
            seed=options.seed,
            random_cases=_STUB_CASES if stub else options.cases,
            strict=options.strict,
            sweep=options.sweep and not stub,
            huge=options.huge,
            entries=baseline.entries_for(target.description.info, spec.op),
        )
        self._search = Search(worker, self._job, oracle, options.timeout)

    def run(self, seconds: float = math.inf, lossy: bool = False) -> Outcome:
        """With `lossy`, this result carries the backend's one round-trip failure."""
        started = time.monotonic()
        if not self._target.method(self._spec.op):
            return self._missing()
        stale = [entry for entry in self._job.entries if self._is_stale(entry)]
        if lossy:
            self._search.keep(self._round_trip())
        self._search.run(started + seconds)
        self._target.hanging.update(op for op, fault in self._search.barred.items() if fault == "hangs")
        outcome = self._outcome()
        outcome.stale = [entry.stale(self._target.name) for entry in stale if entry.can_go_stale(self._target.name)]
        outcome.result.seconds = round(time.monotonic() - started, 3)
        return outcome

    def replay(self, cases: list[FrozenCase]) -> Outcome:
        """Run these cases alone, each in a new process."""
        if not self._target.method(self._spec.op):
            return self._missing()
        for frozen in cases:
            self._worker.stop()
            if verdict := attempt(self._worker, self._job, frozen):
                self._search.tally.count(thaw(frozen, self._spec, self._oracle, self._job.limits), verdict)
                if finding := self._finding(frozen, verdict):
                    self._search.keep(finding)
            else:
                self._search.tally.not_run["replay"] = "a case no longer fits the spec, or the backend rules it out"
        return self._outcome()

    def _finding(self, frozen: FrozenCase, verdict: Verdict) -> Finding | None:
        if verdict.violation is None or (verdict.violation.check == "unsupported" and not self._job.strict):
            return None
        return Finding(thaw(frozen, self._spec, self._oracle, self._job.limits), verdict.violation)

    def _is_stale(self, entry: Entry) -> bool:
        """Run a baseline entry's own case. If that still fails as the entry says, it is the known failure."""
        verdict = entry.case and attempt(self._worker, self._job, entry.case)
        if not (entry.case and verdict):
            return entry.check == "missing"
        finding = self._finding(entry.case, verdict)
        if finding and self._search.covers(finding.case, finding.violation):
            self._search.keep(finding)
        return bool(verdict.checks) and verdict.violation is None

    def _round_trip(self) -> Finding:
        frozen, violation = next(iter(self._target.lossy.values()))
        message = (
            f"has conversions that lose {', '.join(self._target.lossy)}: the adapter is at fault, not a kernel."
            " Mend them, or list the dtypes that work in `dtypes`"
        )
        violation = dataclasses.replace(violation, check="round-trip", message=message)
        return Finding(thaw(frozen, self._spec, self._oracle, Limits()), violation)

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
        spec, target, search, tally = self._spec, self._target, self._search, self._search.tally
        known = sorted(search.known.items())
        not_run = ruled_out(spec, target, search.job.limits, self._helpers, search.barred)
        not_run |= dict(sorted(tally.not_run.items()))
        if tally.avoided:
            not_run["fatal cases"] = f"{tally.avoided:,} cases like one that killed the worker were left out"
        result = Result(
            backend=target.name,
            op=spec.op,
            family=spec.family,
            status="fail" if search.new else "known" if known else "pass" if tally.cases else "unsupported",
            cases=tally.cases,
            unsupported=tally.declined.total(),
            failures=[self._new(*pair) for pair in enumerate(search.new)] + [self._known(*pair) for pair in known],
            reason=search.ended_early,
            declined=tally.reasons(),
            not_run=not_run,
            coverage=tally.coverage(),
            worst_error=tally.worst,
            relaxed=[str(relaxation) for relaxation in self._options.relaxations(target.name, spec)],
        )
        if result.status == "unsupported":
            result.reason = next(iter(result.declined), None) or "; ".join(dict.fromkeys(not_run.values()))
        return Outcome(result, [*search.new, *(finding for _, finding in known)])

    def _new(self, number: int, finding: Finding) -> Failure:
        failure, tally = to_failure(finding), self._search.tally
        if step := finding.case.own_step(finding.violation.step):
            tally.learn(number, Facts.of(step))
            failure.condition = tally.facts[number].condition(step, self._simplest())
        return failure

    def _known(self, number: int, finding: Finding) -> Failure:
        failure, entry = to_failure(finding), self._job.entries[number]
        failure.known, failure.condition = entry.reason, entry.when
        return failure

    def _simplest(self) -> Step | None:
        try:
            return Generator(self._spec, self._oracle, Limits()).case(SIMPLEST, SMALL_ROOM).own_step(0)
        except NoCaseError:
            return None
