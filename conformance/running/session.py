"""The worker's side: holds a backend, and runs numbered or frozen cases on it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ...backends import BackendUnavailableError
from ...reports.frozen import FrozenCase
from ...reports.record import BackendInfo
from ...spec.catalogue import Catalogue, key_of
from ...spec.expressions import NoCaseError
from ..baseline import Matcher
from ..cases.case import HUGE_ROOM, MAX_ELEMENTS, Case
from ..cases.freezing import MalformedCaseError, thaw
from ..cases.oracle import Oracle
from ..cases.plan import Plan
from ..checks.driver import Driver, is_stub
from ..checks.float_mode import as_backend
from ..checks.judge import judge
from ..checks.verdict import FATAL, Verdict, Violation
from .job import Batch, Description, Extent, Job, Lessons, Tally
from .pulse import CASE, CELLS, ELEMENTS, LATE, OUTSIDE, PATIENT, STEP, TICK
from .traits import traits

_SLICE_SECONDS = 0.25


class Session:
    def __init__(self, factory: Callable[[], Any], folders: Sequence[Path], pulse: Any = None) -> None:
        self._factory = partial(as_backend, factory)
        self._oracle = Oracle(Catalogue(folders))
        self._pulse = [0] * CELLS if pulse is None else pulse
        self._search: tuple[Job, Plan, Matcher, Driver] | None = None

    def describe(self) -> Description:
        driver, catalogue = Driver(self._factory()), self._oracle.catalogue
        try:
            stated = as_backend(getattr(driver.backend, "versions", dict))
            versions = {str(key): str(value) for key, value in stated.items()}
        except Exception as error:
            raise BackendUnavailableError(f"`versions()` must return a mapping: {error!r}") from error
        info = BackendInfo(name="", device=versions.pop("device", ""), versions=versions)
        methods = {key_of(op): name for op in catalogue if (name := driver.method_name(op))}
        strays = driver.strays(catalogue.__contains__)
        stubs = {key for key, name in methods.items() if is_stub(getattr(driver.backend, name))}
        return Description(info, driver.limits(), methods, strays, stubs, bool(driver.view), bool(driver.storage))

    @np.errstate(all="ignore")
    def search(
        self, job: Job, start: int, stop: int | None, lessons: Lessons, seconds: float = _SLICE_SECONDS
    ) -> Batch:
        """Run cases from `start`, until `stop`, the end of the time slice, or a violation that is news."""
        plan, matcher, driver = self._prepare(job)
        batch = Batch(Tally(), start, Extent.of(plan))
        deadline = time.monotonic() + min(seconds, _SLICE_SECONDS)
        for number in range(start, plan.size if stop is None else stop):
            batch.next, self._pulse[CASE] = number + 1, number
            self._beat(OUTSIDE)
            try:
                case = plan.case(number)
            except NoCaseError:
                continue
            entries = matcher.covering(case)
            if _is_avoided(case, entries, lessons):
                batch.tally.avoided += 1
                batch.tally.covered.update(entries)
                continue
            verdict = self._judge(driver, case, patient=all(job.entries[n].check != "hang" for n in entries))
            batch.tally.count(number, batch.extent, case, verdict, entries)
            if verdict.violation and _is_news(job, case, verdict.violation, matcher, lessons, batch):
                batch.violation = verdict.violation
                break
            if time.monotonic() > deadline:
                break
        self._beat(OUTSIDE)
        return batch

    @np.errstate(all="ignore")
    def attempt(self, job: Job, frozen: FrozenCase, effort: int = 1) -> Verdict | None:
        """Run one case on a new instance of the backend; None if the case is malformed, undefined or ruled out."""
        spec = self._oracle.catalogue[job.op]
        self._beat(OUTSIDE)
        try:
            case = thaw(frozen, spec, self._oracle, job.limits, HUGE_ROOM if job.huge else MAX_ELEMENTS)
        except (NoCaseError, MalformedCaseError):
            return None
        driver = Driver(self._factory())
        verdict = self._judge(driver, case, True, effort)
        self._beat(OUTSIDE)
        if verdict.violation:
            verdict.violation.known = Matcher(spec, job.entries).find(case, verdict.violation)
        return verdict

    def _prepare(self, job: Job) -> tuple[Plan, Matcher, Driver]:
        if self._search is None or self._search[0] != job:
            self._beat(OUTSIDE)
            plan = job.plan(self._oracle)
            self._search = job, plan, Matcher(plan.generator.spec, job.entries), Driver(self._factory())
        return self._search[1:]

    def _beat(self, step: int) -> None:
        pulse = self._pulse
        pulse[STEP] = step
        pulse[TICK] += 1

    def _judge(self, driver: Driver, case: Case, patient: bool, effort: int = 1) -> Verdict:
        """A call that was late may have been warming up, so its case runs again, and must then be in time."""
        pulse = self._pulse
        pulse[ELEMENTS], pulse[PATIENT], pulse[LATE] = case.elements, patient, False
        verdict = judge(driver, case, self._beat, effort)
        if pulse[LATE] and not verdict.violation:
            pulse[PATIENT] = False
            verdict = judge(driver, case, self._beat, effort)
        return verdict


def _is_news(job: Job, case: Case, violation: Violation, matcher: Matcher, lessons: Lessons, batch: Batch) -> bool:
    """One that is not is counted here, under the entry or the faults that explain it."""
    if violation.check == "unsupported" and not job.strict:
        return False
    entry = matcher.find(case, violation)
    if violation.check in FATAL or (entry is not None and entry not in lessons.met_entries):
        return True
    if entry is not None:
        batch.tally.count_known(batch.next - 1, batch.extent, entry, violation)
        return False
    shares = lessons.explain(violation, traits(case, violation.step))
    batch.tally.count_new(batch.next - 1, batch.extent, shares, violation)
    return not shares


def _is_avoided(case: Case, entries: list[int], lessons: Lessons) -> bool:
    if not lessons.avoided_entries.isdisjoint(entries):
        return True
    own = [index for index, step in enumerate(case.steps) if step.spec is case.spec] if lessons.avoided else []
    return any(needed <= traits(case, index) for needed in lessons.avoided for index in own[:8])
