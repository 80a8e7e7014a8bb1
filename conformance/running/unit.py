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
from ...spec.catalogue import key_of
from ...spec.dtypes import USUAL_DTYPES
from ...spec.model import CHECKS, Spec
from ..case.narrowing import Narrowing
from ..generate.generator import Generator
from ..generate.sweep import REVISION
from ..oracle.helpers import helpers
from ..oracle.oracle import Oracle
from ..triage.baseline import Entry
from ..triage.triage import Triage
from ..triage.trials import FailingCase, Trials
from .job import Job
from .model_run import untested_nodes, withhold
from .not_run import checks_of, ruled_out
from .options import Options
from .search import Search
from .target import Target
from .worker import Worker

_STUB_CASES = 10
_CORE_OVERRUN = 8
"""The core may take so many times a unit's share of the time."""
_VERSION = version("opconform")


@dataclass(slots=True)
class Outcome:
    result: Result
    cases: list[FailingCase | None] = field(default_factory=list)
    """One for each of the result's new failures, which come first."""
    stale: list[StaleEntry] = field(default_factory=list)


class Unit:
    def __init__(self, target: Target, spec: Spec, oracle: Oracle, options: Options, known: tuple[Entry, ...]) -> None:
        oracle = oracle.at(target.opset)
        spec = oracle.catalogue[spec.op]
        self._target, self._spec, self._oracle, self._options = target, spec, oracle, options
        self._helpers = helpers(oracle.catalogue, spec)
        stub = target.is_stub(spec.op) and not oracle.catalogue.model
        of_nodes = tuple(entry for entry in known if spec.is_graph and key_of(entry.op) != spec.op)
        job = Job(
            op=spec.op,
            limits=target.graph_limits(spec, oracle.catalogue)
            if spec.is_graph
            else target.limits(spec, [oracle.catalogue[op] for op in self._helpers]),
            seed=options.seed,
            random_cases=_STUB_CASES if stub else options.cases,
            strict=options.strict,
            core=not stub,
            sweep=options.sweep,
            huge=options.huge,
            signatures=target.budget(spec),
            node_entries=of_nodes,
        )
        self._triage = Triage(spec, tuple(entry for entry in known if entry not in of_nodes))
        self._search = Search(job, oracle, self._triage)
        self._reviewed, self._seconds = False, 0.0

    def advance(self, worker: Worker, seconds: float = math.inf, left: float = math.inf) -> bool:
        """Search for about `seconds`, of the `left` that the whole run has, and say whether the search is over."""
        if not self._target.method(self._spec.op):
            return True
        started = time.monotonic()
        if not self._reviewed and left > 0:
            self._triage.review_entries(self._search.trials(worker), self._options.strict)
            self._reviewed = True
        self._search.run(worker, started + seconds, started + min(_CORE_OVERRUN * seconds, left))
        self._target.hanging.update(op for op, fault in self._search.barred.items() if fault == "hangs")
        self._seconds += time.monotonic() - started
        return self._search.finished

    def conclude(self, worker: Worker, lossy: bool = False) -> Outcome:
        """With `lossy`, this result carries the backend's one round-trip failure."""
        if not self._target.method(self._spec.op):
            return self._for_the_model(self._missing(), "the backend does not implement its operator")
        started, trials = time.monotonic(), self._search.trials(worker)
        if lossy:
            self._triage.take(self._round_trip(trials.generator))
        outcome = self._outcome(trials)
        self._demand_evidence(outcome.result)
        stale = [*self._triage.stale, *self._unfounded_entries(outcome.result)]
        outcome.stale = [entry.stale(why) for entry, why in stale if entry.can_go_stale]
        outcome.result.seconds = round(self._seconds + time.monotonic() - started, 3)
        cut = self._search.size.cut or not self._search.finished
        return self._for_the_model(outcome, "the run ended before it" if cut else "none of its values was judged")

    def replay(self, worker: Worker, failures: list[Failure]) -> Outcome:
        """Run the cases of these failures alone, each in a new process."""
        if not self._target.method(self._spec.op):
            return self._missing()
        if all(failure.case is None and failure.id.endswith(("/missing", "/unsupported")) for failure in failures):
            self.advance(worker)  # It was missing or unsupported, and has no case but the core.
            return self.conclude(worker)
        search, trials, doubts, judged = self._search, self._search.trials(worker), [], []
        for failure in failures:
            trials.restart()
            verdict, failing = trials.run(failure.case) if failure.case else (None, None)
            if not (failure.case and verdict and (verdict.checks or failing)):
                doubts.append(f"{failure.id} has no case that fits the spec and the backend")
                continue
            search.tally.count(trials.generator.thaw(failure.case), verdict, swept=False)
            declined = failing and failing.violation.check == "unsupported"
            if failing and (not declined or failure.id.endswith("/unsupported") or self._options.strict):
                self._triage.take(failing)
            elif (declined and not verdict.left_off) or verdict.not_run:
                doubts.append(f"the case of {failure.id} is declined now, in whole or in part")
            elif not failure.repeats:
                doubts.append(f"the case of {failure.id} passes, but it never failed reliably")
            else:
                judged.append(failure.calls)
        search.next = search.size.whole
        result = (outcome := self._outcome(trials)).result
        if result.status != "fail" and doubts:
            result.status, result.reason = "inconclusive", "; ".join(doubts)
        result.cases, result.entries = result.cases or len(judged), []
        result.effort = Effort(seed=search.job.seed, random_cases=0, sweep=False, replayed=judged)
        return outcome

    def _for_the_model(self, outcome: Outcome, why_untested: str) -> Outcome:
        if model := self._oracle.catalogue.model:
            partly = model.partly.get(self._spec.op, {})
            outcome.result.not_run |= {f"node {node} at some extents": why for node, why in partly.items()}
            withhold(outcome.result, untested_nodes(model, self._spec.op, self._search.tally, why_untested))
        return outcome

    def _round_trip(self, generator: Generator) -> FailingCase:
        frozen, violation = next(iter(self._target.lossy.values()))
        message = (
            f"has conversions that lose {', '.join(self._target.lossy)}: the adapter is at fault, not a kernel."
            " Mend them, or list the dtypes that work in `dtypes`"
        )
        violation = dataclasses.replace(violation, check="round-trip", message=message, first_wrong=None)
        violation.symptoms = {f"loses {dtype}": {} for dtype in self._target.lossy}
        return FailingCase(generator, generator.thaw(frozen), violation)

    def _is_demanded(self) -> bool:
        """--strict does not ask for an operator of which the run's own narrowing leaves no call."""
        search = self._search
        excluded = search.job.limits.only.excluded(self._spec) and search.next and not search.tally.signatures
        return (self._options.strict and not excluded) or self._options.names_exactly(self._spec.op)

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
            known = next((entry for entry in self._triage.seen_faults.entries if entry.check == "missing"), None)
            result.failures = [self._gap("missing", f"has no method `{spec.method}`{hint}", known)]
            result.status = "fail" if known is None else "known"
        return Outcome(result)

    def _outcome(self, trials: Trials) -> Outcome:
        spec, target, search, tally = self._spec, self._target, self._search, self._search.tally
        swept = search.job.sweep and search.size.settled and search.next >= search.size.swept
        found = self._triage.failures(trials, self._sweep_digest() if swept else None, search.next)
        failures, sightings = [failure for failure, _ in found], self._triage.sightings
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
            warnings=tally.warnings,
            coverage=tally.coverage(),
            worst_error=tally.worst,
            relaxed=[str(relaxation) for relaxation in self._options.relaxations(target.named, spec)],
            excluded=search.job.limits.only.excluded(spec),
            entries=[
                EntryShare(
                    id=entry.fields.id, when=entry.when, covered=sightings.covered[n], failing=sightings.failing[n]
                )
                for n, entry in enumerate(self._triage.seen_faults.entries)
                if entry.check != "missing" and (entry.check != "unsupported" or search.job.strict)
                if sightings.covered[n] or not self._oracle.catalogue.model
            ],
        )
        result.effort = self._effort(result)
        return Outcome(result, [failing for failure, failing in found if failure.known is None])

    def _not_run(self) -> dict[str, str]:
        search, tally = self._search, self._search.tally
        not_run = ruled_out(self._spec, self._target, search.job.limits, self._helpers, search.barred)
        not_run |= dict(sorted(tally.not_run.items()))
        ran = {name for aspect, name in tally.exercised if aspect == "checks"}
        for slug in sorted(tally.declined_clauses - ran):
            not_run[slug] = "the backend declines every call that breaks it"
        if tally.cases and search.finished and (search.size.cut or search.job.limits.is_narrowed):
            why = "it is past the budget of signatures" if search.size.cut else "the narrowing leaves no case for it"
            not_run = dict.fromkeys((check for check in checks_of(self._spec) if check not in ran), why) | not_run
        if tally.avoided:
            not_run[FATAL_CASES] = f"{tally.avoided:,} cases like one that killed the worker were left out"
        if not search.finished:
            left = f"all but the first {search.next:,}" if search.next else "all"
            not_run[OUT_OF_TIME] = f"the time budget left out {left}"
        return not_run

    def _sweep_digest(self, *more: object) -> str:
        """Of all that decides which cases the sweep has."""
        job, spec = self._search.job, self._spec
        kept = tuple(name for name in job.limits.only.dtypes if name in USUAL_DTYPES | job.limits.dtypes)
        plain = dataclasses.replace(
            job.limits, only=job.limits.only & Narrowing(kept), opset=None, data_seed=0, nodes=()
        )
        limits = [sorted(part) if isinstance(part, frozenset) else part for part in dataclasses.astuple(plain)]
        limits.append(list(job.limits.of_nodes))
        typical = [(each.sizes, [item.draw.text for item in each.draws]) for each in spec.typical if each.from_user]
        basis: tuple[object, ...] = (
            REVISION,
            spec.digest,
            typical,
            limits,
            job.core,
            job.sweep,
            job.huge,
            job.signatures,
            more,
        )
        if model := self._oracle.catalogue.model:
            basis = (*basis, model.calls[spec.op])
        return hashlib.sha256(repr(basis).encode()).hexdigest()[: 16 if more else 8]

    def _effort(self, result: Result) -> Effort:
        search, job = self._search, self._search.job
        return Effort(
            seed=job.seed,
            random_cases=self._options.cases,
            sweep=job.sweep,
            huge=job.huge,
            signatures=job.signatures,
            revision=REVISION,
            opset=job.limits.opset,
            model=model.name if (model := self._oracle.catalogue.model) else None,
            strict=job.strict,
            whole=search.next >= search.size.whole,
            plan=self._sweep_digest(_VERSION),
            swept=search.size.swept,
            declined=(search.tally.declined_at_once[True], search.tally.declined_at_once[False]),
            gaps=gaps_of(result),
        )

    def _demand_evidence(self, result: Result) -> None:
        """Withhold a pass that rests on too little."""
        search, tally, covered = self._search, self._search.tally, self._triage.sightings.covered
        if any(failure.known is None and not failure.id.endswith("/unsupported") for failure in result.failures):
            return
        if search.next < search.size.core:
            if result.status != "fail":
                cause = "lost workers" if search.ended_early else "--time"
                result.status, result.reason = "inconclusive", f"{cause} left out part of its core"
        elif not (tally.judged or (tally.cases and any(map(_is_on_a_valid_call, result.failures)))):
            gaps = [reason for check, reason in result.not_run.items() if check not in ("guard-zone", "layouts")]
            if result.excluded and not tally.signatures:
                gaps = [f"no call is left, as the run excludes {' and '.join(result.excluded)}"]
                if self._spec.dtypes and not {*self._spec.dtypes} & {*search.job.limits.only.dtypes}:
                    gaps.append(
                        "the operator has none of those" + f" at opset {self._spec.opset}" * self._spec.built_in
                    )
                    gaps = [", and ".join(gaps)]
            why = next(iter(result.declined), None) or "; ".join(dict.fromkeys(gaps)) or "its results were not judged"
            result.status, result.reason = "unsupported", f"no value was judged on a valid call: {why}"
            if self._is_demanded() and not any(failure.kind in ("refused", "crash") for failure in result.failures):
                known = next((entry for n, entry in self._declines() if covered[n] >= result.unsupported), None)
                result.failures.append(self._gap("unsupported", f"gave no value to judge: {why}", known))

    def _declines(self) -> list[tuple[int, Entry]]:
        return [pair for pair in enumerate(self._triage.seen_faults.entries) if pair[1].check == "unsupported"]

    def _unfounded_entries(self, result: Result) -> list[tuple[Entry, str]]:
        """Those that were written for an operator with nothing to judge, now that the whole sweep is judged."""
        whole = result.effort and result.effort.whole and result.effort.sweep and self._search.tally.judged
        blanket = [entry for _, entry in self._declines() if entry.when == "True" and not entry.fields.case]
        narrowed = result.excluded or self._search.size.cut or self._oracle.catalogue.model
        runs_all = whole and not narrowed and not result.unsupported
        return [(entry, "the backend runs every case now") for entry in blanket if runs_all]


def _is_on_a_valid_call(failure: Failure) -> bool:
    """Such a failure is itself a verdict, even if it leaves no value to judge."""
    return failure.kind in ("wrong", "refused", "crash") and not failure.id.endswith("/unsupported")
