"""The same checks as pytest items."""

import atexit
import contextlib
import math
import sys
from functools import cache
from typing import Any

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis.errors import Unsatisfiable

from ..backends import BUILT_IN
from ..reports.text import format_failure
from ..reports.verdict import NOT_IMPLEMENTED
from ..spec.model import Spec
from .baseline import Matcher
from .cases.case import Case
from .cases.generator import Generator
from .cases.helpers import helpers
from .checks.driver import Driver
from .checks.judge import judge
from .options import Options, UsageError
from .output import Output
from .properties import cases_of
from .running.failures import to_failure
from .running.investigation import Finding
from .running.not_run import checks_of
from .running.runner import Runner
from .running.target import Target, name_and_factory
from .running.unit import Outcome

_ANY_OTHER = "runs"
"""The item for all that has none of its own: a crash, a hang, a missing method, a stale baseline entry."""


def suite(*backends: Any, **options: Any) -> type:
    """A test class for pytest to collect: `TestMine = suite("mine.py:Mine")`. The arguments are `run`'s."""
    runner = Runner(Options.resolve(backends=backends, **options))
    atexit.register(runner.__exit__)
    names = [name_and_factory(backend)[0] for backend in runner.options.backends or BUILT_IN]
    units = [(name, spec, f"{name.rpartition('.py:')[2]}-{spec.op}") for name in names for spec in runner.specs]
    items = _Items(runner)

    def param(name: str, spec: Spec, label: str, *check: str) -> Any:
        """With xdist's `--dist loadgroup`, an operator's items stay on one worker, which runs it once."""
        marks = [pytest.mark.xdist_group(label)] if "xdist" in sys.modules else []
        return pytest.param(name, spec, *check, id="/".join([label, *check]), marks=marks)

    class TestConformance:
        @pytest.mark.parametrize(
            ("backend", "spec", "check"), [param(*unit, c) for unit in units for c in (_ANY_OTHER, *checks_of(unit[1]))]
        )
        def test_check(self, backend: str, spec: Spec, check: str) -> None:
            items.check(backend, spec, check)

        @pytest.mark.parametrize(("backend", "spec"), [param(*unit) for unit in units])
        def test_given(self, backend: str, spec: Spec) -> None:
            items.given(backend, spec)

    return TestConformance


class _Items:
    """Runs each operator once on each backend, when the first of its items asks."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._error: UsageError | None = None
        self._outcome = cache(self._run)

    def check(self, name: str, spec: Spec, check: str) -> None:
        outcome, own = self._outcome(name, spec), checks_of(spec)
        result = outcome.result
        slugs = [failure.id.partition("/")[2] for failure in result.failures]
        failures = [
            f for f, slug in zip(result.failures, slugs, strict=True) if (slug if slug in own else _ANY_OTHER) == check
        ]
        texts = [format_failure(name, f, self._runner.options.out) for f in failures if f.known is None]
        if check == _ANY_OTHER:
            texts += [f"STALE {entry.id}: {entry.message}" for entry in (*outcome.stale, *self._runner.record.stale)]
        if texts:
            pytest.fail("\n".join(texts), pytrace=False)
        if failures:
            pytest.xfail("; ".join(str(failure.known) for failure in failures))
        if not (result.cases if check == _ANY_OTHER else result.coverage.checks.get(check)):
            pytest.skip(f"not run: {result.not_run.get(check) or result.reason or 'no case reached it'}")

    def given(self, name: str, spec: Spec) -> None:
        """A plain Hypothesis test, in this process."""
        target, runner = self._target(name), self._runner
        if not target.method(spec.op):
            pytest.skip(NOT_IMPLEMENTED)
        driver = Driver(target.instance())
        limits = target.limits(spec, list(helpers(runner.oracle.catalogue, spec)))
        matcher = Matcher(spec, runner.baseline.entries_for(target.description.info, spec.op))
        judged = []

        def holds(case: Case) -> None:
            with np.errstate(all="ignore"):
                verdict = judge(driver, case)
            violation = verdict.violation
            if violation is None:
                judged.append(bool(verdict.checks))
            elif matcher.find(case, violation) is None and (violation.check != "unsupported" or runner.options.strict):
                raise AssertionError(format_failure(name, to_failure(Finding(case, violation))))

        # Hypothesis keys its example database by the function's source and this.
        vars(holds)["_hypothesis_internal_add_digest"] = f"{name} {spec.op}".encode()
        test = given(cases_of(Generator(spec, runner.oracle, limits)))(holds)
        with contextlib.suppress(Unsatisfiable):
            settings(deadline=None, suppress_health_check=list(HealthCheck))(test)()
        if not any(judged):
            pytest.skip("not run: the backend rules out or declines every case")

    def _target(self, name: str) -> Target:
        if not (self._runner.record.backends or self._error):
            try:
                self._runner.open()
            except UsageError as error:
                self._error = error
        if self._error:
            pytest.fail(str(self._error), pytrace=False)
        for info in self._runner.record.backends:
            if info.name == name and info.unavailable:
                pytest.skip(info.unavailable)
        return next(target for target in self._runner.targets if target.name == name)

    def _run(self, name: str, spec: Spec) -> Outcome:
        target, options = self._target(name), self._runner.options
        seconds = options.time / len(self._runner.units()) if options.time else math.inf
        outcome = self._runner.run_unit(target, spec, seconds)
        if options.out:
            Output(options.out, self._runner).write_reproducers(target, outcome)
        return outcome
