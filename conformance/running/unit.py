"""The unit of work: one operator on one backend, from its job to its result."""

import dataclasses
import hashlib
import math
import time
from dataclasses import dataclass, field
from importlib.metadata import version

from ...reports.rechecking import FATAL_CASES, OUT_OF_TIME, gaps_of
from ...reports.record import Effort, EntryShare, Failure, Result, StaleEntry, Status
from ...reports.verdict import NOT_IMPLEMENTED
from ...spec.model import CHECKS, Spec
from ..baseline import Entry
from ..cases.case import Limits
from ..cases.freezing import thaw
from ..cases.helpers import helpers
from ..cases.oracle import Oracle
from ..options import Options
from . import entries
from .failures import to_failure
from .investigation import Finding, attempt
from .job import Job
from .not_run import ruled_out
from .search import Search
from .study import Study, evidence_of
from .target import Target
from .worker import Worker

_STUB_CASES = 10
_CORE_OVERRUN = 8
"""The core may take so many times a unit's share of the time."""
_VERSION = version("opconform")


@dataclass(slots=True)
class Outcome:
    result: Result
    findings: list[Finding | None] = field(default_factory=list)
    """One for each of the result's new failures, which come first."""
    stale: list[StaleEntry] = field(default_factory=list)


class Unit:
    def __init__(self, target: Target, spec: Spec, oracle: Oracle, options: Options, known: tuple[Entry, ...]) -> None:
        self._target, self._spec, self._oracle, self._options = target, spec, oracle, options
        self._helpers = helpers(oracle.catalogue, spec)
        stub = target.is_stub(spec.op)
        job = Job(
            op=spec.op,
            limits=target.limits(spec, list(self._helpers)),
            seed=options.seed,
            random_cases=_STUB_CASES if stub else options.cases,
            strict=options.strict,
            core=not stub,
            sweep=options.sweep,
            huge=options.huge,
            entries=known,
        )
        self._search = Search(job, oracle)
        self._review: entries.Review | None = None
        self._seconds = 0.0

    def advance(self, worker: Worker, seconds: float = math.inf, left: float = math.inf) -> bool:
        """Search for about `seconds`, of the `left` that the whole run has, and say whether the search is over."""
        if not self._target.method(self._spec.op):
            return True
        started = time.monotonic()
        if self._review is None and left > 0:
            self._review = review = entries.review(worker, self._search.job, self._spec, self._oracle)
            self._search = Search(dataclasses.replace(self._search.job, entries=tuple(review.standing)), self._oracle)
            for finding in review.findings:
                if not finding.outgrown and self._search.matcher.find(finding.case, finding.violation) is not None:
                    self._search.keep(finding)
        self._search.run(worker, started + seconds, started + min(_CORE_OVERRUN * seconds, left))
        self._target.hanging.update(op for op, fault in self._search.barred.items() if fault == "hangs")
        self._seconds += time.monotonic() - started
        return self._search.finished

    def conclude(self, worker: Worker, lossy: bool = False) -> Outcome:
        """With `lossy`, this result carries the backend's one round-trip failure."""
        if not self._target.method(self._spec.op):
            return self._missing()
        started, search, review = time.monotonic(), self._search, self._review or entries.Review()
        failures = self._studied(worker)
        for finding in [*review.findings, *([self._round_trip()] if lossy else [])]:
            alike = [failure for failure in failures if failure.id == f"{self._spec.op}/{finding.violation.check}"]
            for failure in alike:
                failure.outgrown = failure.outgrown or finding.outgrown
            if not alike and search.keep(finding) is None:
                failures.append(to_failure(finding))
        stale = list(review.stale)
        outcome = self._outcome(failures, stale)
        self._judge_evidence(outcome.result, stale)
        outcome.stale = [entry.stale(why) for entry, why in stale if entry.can_go_stale]
        outcome.result.seconds = round(self._seconds + time.monotonic() - started, 3)
        return outcome

    def replay(self, worker: Worker, failures: list[Failure]) -> Outcome:
        """Run the cases of these failures alone, each in a new process."""
        if not self._target.method(self._spec.op):
            return self._missing()
        if all(failure.case is None and failure.id.endswith(("/missing", "/unsupported")) for failure in failures):
            self.advance(worker)  # It was missing or unsupported, and has no case but the core.
            return self.conclude(worker)
        search, doubts, judged = self._search, [], []
        for failure in failures:
            worker.stop()
            verdict = failure.case and attempt(worker, search.job, failure.case)
            if not (failure.case and verdict and (verdict.checks or verdict.violation)):
                doubts.append(f"{failure.id} has no case that fits the spec and the backend")
                continue
            case, violation = thaw(failure.case, self._spec, self._oracle, search.job.limits), verdict.violation
            search.tally.count(0, search.extent, case, verdict, [])
            declined = violation and violation.check == "unsupported"
            if violation and (not declined or failure.id.endswith("/unsupported") or self._options.strict):
                search.keep(Finding(case, violation))
            elif (declined and not verdict.left_off) or verdict.not_run:
                doubts.append(f"the case of {failure.id} is declined now, in whole or in part")
            elif not failure.repeats:
                doubts.append(f"the case of {failure.id} passes, but it never failed reliably")
            else:
                judged.append(failure.calls)
        search.next = search.extent.size
        outcome = self._outcome(list(map(to_failure, search.new)), [])
        result = outcome.result
        if result.status != "fail" and doubts:
            result.status, result.reason = "inconclusive", "; ".join(doubts)
        result.cases = result.cases or len(judged)
        result.effort = Effort(seed=search.job.seed, random_cases=0, sweep=False, replayed=judged)
        return outcome

    def _studied(self, worker: Worker) -> list[Failure]:
        search, failures = self._search, []
        study = Study(worker, search.job, search.plan, search.tally, search.lessons) if search.new else None
        for number, finding in enumerate(search.new):
            assert study is not None
            failures.append(failure := to_failure(finding))
            failure.outgrown = search.matcher.outgrown(finding.case, finding.violation)
            failure.condition, failure.evidence = study.of(number, finding)
        return failures

    def _round_trip(self) -> Finding:
        frozen, violation = next(iter(self._target.lossy.values()))
        message = (
            f"has conversions that lose {', '.join(self._target.lossy)}: the adapter is at fault, not a kernel."
            " Mend them, or list the dtypes that work in `dtypes`"
        )
        violation = dataclasses.replace(violation, check="round-trip", message=message)
        return Finding(thaw(frozen, self._spec, self._oracle, Limits()), violation)

    def _is_demanded(self) -> bool:
        return self._options.strict or self._options.names_exactly(self._spec.op)

    def _gap(self, check: str, message: str, known: Entry | None) -> Failure:
        reason = known.fields.reason if known else None
        return Failure(id=f"{self._spec.op}/{check}", message=message, kind="refused", spec=CHECKS[check], known=reason)

    def _missing(self) -> Outcome:
        spec = self._spec
        result = Result(backend=self._target.name, op=spec.op, family=spec.family, status="unsupported")
        result.reason = NOT_IMPLEMENTED
        hint = f"; is `{stray}` misspelt?" if (stray := self._target.misspelling(spec)) else ""
        if hint:
            result.not_run["missing"] = f"there is no `{spec.method}`{hint}"
        if self._is_demanded():
            known = next((entry for entry in self._search.job.entries if entry.check == "missing"), None)
            result.failures = [self._gap("missing", f"has no method `{spec.method}`{hint}", known)]
            result.status = "fail" if known is None else "known"
        return Outcome(result)

    def _outcome(self, failures: list[Failure], stale: list[tuple[Entry, str]]) -> Outcome:
        spec, target, search, tally = self._spec, self._target, self._search, self._search.tally
        known = [self._known(number, finding, stale) for number, finding in sorted(search.known.items())]
        failures = sorted([*failures, *known], key=lambda failure: failure.known is not None)
        status: Status = "pass" if not failures else "fail" if failures[0].known is None else "known"
        result = Result(
            backend=target.name,
            op=spec.op,
            family=spec.family,
            status=status,
            cases=tally.cases,
            unsupported=tally.declined.total(),
            failures=failures,
            reason=search.ended_early,
            declined=tally.reasons(),
            not_run=self._not_run(),
            coverage=tally.coverage(),
            worst_error=tally.worst,
            relaxed=[str(relaxation) for relaxation in self._options.relaxations(target.named, spec)],
            entries=[
                EntryShare(id=entry.fields.id, when=entry.when, covered=tally.covered[n], failing=tally.failing[n])
                for n, entry in enumerate(search.job.entries)
                if entry.check != "missing" and (entry.check != "unsupported" or search.job.strict)
            ],
        )
        result.effort = self._effort(result)
        return Outcome(result, list(search.new))

    def _not_run(self) -> dict[str, str]:
        search, tally = self._search, self._search.tally
        not_run = ruled_out(self._spec, self._target, search.job.limits, self._helpers, search.barred)
        not_run |= dict(sorted(tally.not_run.items()))
        for slug in sorted(tally.declined_clauses - tally.coverage().checks.keys()):
            not_run[slug] = "the backend declines every call that breaks it"
        if tally.avoided:
            not_run[FATAL_CASES] = f"{tally.avoided:,} cases like one that killed the worker were left out"
        if not search.finished:
            left = f"{search.extent.size - search.next:,} of {search.extent.size:,}" if search.next else "all"
            not_run[OUT_OF_TIME] = f"the time budget left out {left}"
        return not_run

    def _effort(self, result: Result) -> Effort:
        search, job = self._search, self._search.job
        limits = [sorted(part) if isinstance(part, frozenset) else part for part in dataclasses.astuple(job.limits)]
        basis = _VERSION, self._spec.digest, limits, job.core, job.sweep, job.huge
        return Effort(
            seed=job.seed,
            random_cases=self._options.cases,
            sweep=job.sweep,
            huge=job.huge,
            strict=job.strict,
            whole=search.next >= search.extent.size,
            plan=hashlib.sha256(repr(basis).encode()).hexdigest()[:16],
            swept=search.extent.swept,
            declined=(search.tally.declined_at_once[True], search.tally.declined_at_once[False]),
            gaps=gaps_of(result),
        )

    def _judge_evidence(self, result: Result, stale: list[tuple[Entry, str]]) -> None:
        """Withhold a pass that rests on too little."""
        search, tally = self._search, self._search.tally
        if any(failure.known is None and not failure.id.endswith("/unsupported") for failure in result.failures):
            return
        blanket = [(n, entry) for n, entry in enumerate(search.job.entries) if entry.check == "unsupported"]
        if search.next < search.extent.core:
            if result.status != "fail":
                cause = "lost workers" if search.ended_early else "--time"
                result.status, result.reason = "inconclusive", f"{cause} left out part of its core"
        elif not (tally.judged or (tally.cases and any(map(_is_on_a_valid_call, result.failures)))):
            gaps = [reason for check, reason in result.not_run.items() if check not in ("guard-zone", "layouts")]
            why = next(iter(result.declined), None) or "; ".join(dict.fromkeys(gaps)) or "its results were not judged"
            result.status, result.reason = "unsupported", f"no value was judged on a valid call: {why}"
            if self._is_demanded() and not any(failure.kind in ("refused", "crash") for failure in result.failures):
                known = next((entry for n, entry in blanket if tally.covered[n] >= result.unsupported), None)
                result.failures.append(self._gap("unsupported", f"gave no value to judge: {why}", known))
        elif not result.unsupported and result.effort and result.effort.whole and search.job.sweep:
            unfounded = [entry for _, entry in blanket if entry.when == "True" and not entry.fields.case]
            stale += [(entry, "the backend runs every case now") for entry in unfounded]

    def _known(self, number: int, finding: Finding | None, stale: list[tuple[Entry, str]]) -> Failure:
        """An entry whose fault has spread within its condition gives a new failure."""
        search, tally = self._search, self._search.tally
        entry, failing = search.job.entries[number], tally.known.get(number, [])
        if finding is None:
            message = "was not run, as it would end this process"
            return Failure(
                id=entry.fields.id, message=message, kind="crash", known=entry.fields.reason, condition=entry.when
            )
        failure = to_failure(finding)
        failure.condition, failure.evidence = entry.when, evidence_of(failing, [finding.violation.symptoms])
        failure.evidence.failing, failure.evidence.covered = tally.failing[number], tally.covered[number]
        swept = sum(each.number < search.extent.swept for each in failing)
        if search.job.sweep and search.next >= search.extent.swept:
            failure.outgrown = entries.spread(entry, swept, tally.covered_in_sweep[number])
        if failure.outgrown:
            stale.append((entry, "the failure has outgrown it"))
            search.new.append(finding)
        else:
            failure.known = entry.fields.reason
        return failure


def _is_on_a_valid_call(failure: Failure) -> bool:
    """Such a failure is itself a verdict, even if it leaves no value to judge."""
    return failure.kind in ("wrong", "refused", "crash") and not failure.id.endswith("/unsupported")
