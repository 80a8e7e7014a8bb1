"""The worker's side: holds a backend, and runs numbered or frozen cases on it."""

import time
from collections.abc import Callable, Sequence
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
from ..checks.judge import judge
from ..checks.verdict import FATAL, Verdict
from .job import Batch, Description, Job, Lessons, Tally
from .traits import Facts, traits
from .worker import CASE, ELEMENTS, OUTSIDE, STEP, TICK

_SLICE_SECONDS = 0.25


class Session:
    def __init__(self, factory: Callable[[], Any], folders: Sequence[Path], pulse: Any = None) -> None:
        self._factory = factory
        self._oracle = Oracle(Catalogue(folders))
        self._pulse = [0] * 4 if pulse is None else pulse
        self._search: tuple[Job, Plan, Matcher, Driver] | None = None

    def describe(self) -> Description:
        driver, catalogue = Driver(self._factory()), self._oracle.catalogue
        try:
            versions = {str(key): str(value) for key, value in getattr(driver.backend, "versions", dict)().items()}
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
        batch = Batch(Tally(), start, plan.size)
        deadline = time.monotonic() + min(seconds, _SLICE_SECONDS)
        pulse, beat, avoiding = self._pulse, self._beat, lessons.avoided or lessons.avoided_entries
        for index in range(start, plan.size if stop is None else stop):
            batch.next, pulse[CASE] = index + 1, index
            beat(OUTSIDE)
            try:
                case = plan.case(index)
            except NoCaseError:
                continue
            if avoiding and _is_avoided(case, lessons, matcher):
                batch.tally.avoided += 1
                continue
            pulse[ELEMENTS] = case.elements
            verdict = judge(driver, case, beat)
            batch.tally.count(case, verdict)
            if verdict.violation and self._is_news(job, case, verdict, matcher, lessons, batch.tally):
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
        self._pulse[ELEMENTS] = case.elements
        verdict = judge(driver, case, self._beat, effort)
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

    def _is_news(
        self, job: Job, case: Case, verdict: Verdict, matcher: Matcher, lessons: Lessons, tally: Tally
    ) -> bool:
        violation = verdict.violation
        assert violation is not None
        if violation.check == "unsupported" and not job.strict:
            return False
        violation.known = matcher.find(case, violation)
        if violation.check in FATAL:
            return True
        if violation.known is not None:
            return violation.known not in lessons.met_entries
        number = lessons.explanation(violation.check, traits(case, violation.step))
        if number is not None and (step := case.own_step(violation.step)):
            tally.learn(number, Facts.of(step))
        return number is None


def _is_avoided(case: Case, lessons: Lessons, matcher: Matcher) -> bool:
    own = [index for index, step in enumerate(case.steps) if step.spec is case.spec]
    if any(matcher.covers(entry, case.steps[index]) for entry in lessons.avoided_entries for index in own):
        return True
    return any(needed <= traits(case, index) for needed in lessons.avoided for index in own[:8])
