"""The same checks as pytest items."""

import atexit
import contextlib
import itertools
import sys
from typing import Any, NoReturn

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis.errors import Unsatisfiable

from ...backends import BUILT_IN
from ...reports.text import format_failure
from ...reports.verdict import NOT_IMPLEMENTED, is_checked
from ...spec.model import Spec
from ..case.case import Case
from ..case.codec import freeze
from ..drive.float_mode import standard_mode
from ..drive.naming import named
from ..judge.verdict import FATAL
from ..oracle.helpers import helpers
from ..running.job import Job
from ..running.model_run import results_without_calls
from ..running.not_run import checks_of
from ..running.options import Options, UsageError
from ..running.runner import Runner
from ..running.target import Target
from ..running.unit import Outcome
from ..triage.baseline import Matcher
from ..triage.failures import to_failure
from .output import OutputFolder
from .properties import cases_of

_ANY_OTHER = "runs"
"""The item for all that has none of its own: a crash, a hang, a missing method, a stale entry, too few cases."""


def suite(*backends: Any, **options: Any) -> type:
    """A test class for pytest to collect: `TestMine = suite("mine.py:Mine")`. The arguments are `run`'s."""
    runner = Runner(Options.resolve(backends=backends, **options))
    atexit.register(runner.__exit__)
    names = dict.fromkeys(named(backend, runner.options.root).name for backend in runner.options.backends or BUILT_IN)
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
        def test_check(self, backend: str, spec: Spec, check: str, request: pytest.FixtureRequest) -> None:
            with standard_mode():
                items.check(backend, spec, check, request)

        @pytest.mark.parametrize(("backend", "spec"), [param(*unit) for unit in units])
        def test_given(self, backend: str, spec: Spec, request: pytest.FixtureRequest) -> None:
            with standard_mode():
                items.given(backend, spec, request)

    return TestConformance


class _Items:
    """Runs each operator once on each backend, when the first of its items asks."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._unfounded = list(runner.record.stale)
        self._error: UsageError | None = None
        self._outcomes: dict[tuple[str, str], Outcome] = {}
        self._output = OutputFolder(runner.options.out, runner) if runner.options.out else None

    def check(self, name: str, spec: Spec, check: str, request: pytest.FixtureRequest) -> None:
        outcome, own = self._outcome(self._target(name, spec, request), spec, request), checks_of(spec)
        result = outcome.result
        slugs = [failure.id.partition("/")[2] for failure in result.failures]
        failures = [
            f for f, slug in zip(result.failures, slugs, strict=True) if (slug if slug in own else _ANY_OTHER) == check
        ]
        texts = [format_failure(name, f, self._runner.options.out) for f in failures if f.known is None]
        if check == _ANY_OTHER:
            texts += [f"STALE {entry.id}: {entry.message}" for entry in (*outcome.stale, *self._unfounded)]
            model = self._runner.model if _selected(request)[0] is request.node else None
            doubts = [result, *(results_without_calls(model, name) if model else ())]
            texts += [f"INCONCLUSIVE {each.op}: {each.reason}" for each in doubts if each.status == "inconclusive"]
        if texts:
            pytest.fail("\n".join(texts), pytrace=False)
        if result.status == "unsupported":
            self._demand_evidence(request)
        if failures:
            pytest.xfail("; ".join(str(failure.known) for failure in failures))
        ran = is_checked(result) if check == _ANY_OTHER else result.coverage.checks.get(check)
        if not ran or (result.status == "unsupported" and check not in spec.fields.errors):
            self._skip(f"not run: {result.not_run.get(check) or result.reason or 'no case reached it'}", request)

    def given(self, name: str, spec: Spec, request: pytest.FixtureRequest) -> None:
        """A plain Hypothesis test. The backend is in a worker, so that a crash spares the other tests."""
        target, runner = self._target(name, spec, request), self._runner
        if spec.is_graph:
            self._skip("not run: Hypothesis draws no graphs", request)
        if not target.method(spec.op):
            self._skip(NOT_IMPLEMENTED, request)
        if target.budget(spec):
            self._skip("not run: Hypothesis' cases would go past the budget of signatures", request)
        if runner.model:
            self._skip("not run: Hypothesis' cases are not the model's", request)
        catalogue = runner.oracle.catalogue.at(target.opset)
        spec = catalogue[spec.op]
        limits = target.limits(spec, [catalogue[op] for op in helpers(catalogue, spec)])
        job, entries = Job(spec.op, limits), runner.entries_for(target, spec)
        matcher, judged, fatal = Matcher(spec, entries), list[bool](), list[str]()

        def holds(case: Case) -> None:
            if fatal or any(entries[entry].check in FATAL for entry in matcher.covering(case)):
                return
            with runner.worker(target) as worker:
                verdict = worker.attempt(job, freeze(case))
            violation = verdict and verdict.violation
            if verdict and (not violation or verdict.left_off):
                judged.append(verdict.judged)
            counts = violation and (violation.check != "unsupported" or runner.options.strict)
            if violation and counts and matcher.find(case, violation) is None:
                text = format_failure(name, to_failure(case, violation))
                if violation.check not in FATAL:
                    raise AssertionError(text)
                fatal.append(text)  # Shrinking it here would cost a process, or a timeout, for each attempt.

        # Hypothesis keys its example database by the function's source and this.
        vars(holds)["_hypothesis_internal_add_digest"] = f"{name} {spec.op}".encode()
        test = given(cases_of(job.generator(runner.oracle)))(holds)
        with contextlib.suppress(Unsatisfiable):
            settings(deadline=None, suppress_health_check=list(HealthCheck))(test)()
        if fatal:
            pytest.fail(fatal[0], pytrace=False)
        if not any(judged):
            self._skip("not run: no value was judged on a valid call", request)

    def _skip(self, reason: str, request: pytest.FixtureRequest) -> NoReturn:
        self._demand_evidence(request)
        pytest.skip(reason)

    def _demand_evidence(self, request: pytest.FixtureRequest) -> None:
        """Fail the suite's first item if no selected operator is checked, so that skips alone are never green."""
        if _selected(request)[0] is request.node:
            units = sorted(self._selected_units(request), key=lambda unit: unit[0].is_stub(unit[1].op))
            results = (self._outcome(target, spec, request).result for target, spec in units)
            if not any(is_checked(result) or result.status in ("fail", "inconclusive") for result in results):
                pytest.fail("NOTHING CHECKED: no selected operator had a value judged on a valid call", pytrace=False)

    def _selected_units(self, request: pytest.FixtureRequest) -> list[tuple[Target, Spec]]:
        chosen = {(item.callspec.params["backend"], item.callspec.params["spec"]) for item in _selected(request)}
        units = itertools.product(self._runner.targets, self._runner.specs)
        return [(t, spec) for t, spec in units if (t.name, spec) in chosen and self._runner.runs(t, spec)]

    def _target(self, name: str, spec: Spec, request: pytest.FixtureRequest) -> Target:
        if not (self._runner.record.backends or self._error):
            self._runner.selected = list(dict.fromkeys(item.callspec.params["spec"] for item in _selected(request)))
            try:
                self._runner.open()
            except UsageError as error:
                self._error = error
        if self._error:
            pytest.fail(str(self._error), pytrace=False)
        for info in self._runner.record.backends:
            if info.name == name and info.unavailable:
                self._skip(info.unavailable, request)
        target = next(target for target in self._runner.targets if target.name == name)
        if not spec.exists_at(target.opset):
            self._skip(f"not run: opset {target.opset} has no {spec.op}", request)
        if not self._runner.runs(target, spec):
            self._skip("not run: the backend has no `compile`, and `ops` does not name graphs", request)
        return target

    def _outcome(self, target: Target, spec: Spec, request: pytest.FixtureRequest) -> Outcome:
        """A time budget is shared among all the selected operators, so then they run together."""
        if (target.name, spec.op) not in self._outcomes:
            units = self._selected_units(request) if self._runner.options.time else [(target, spec)]
            self._runner.start_the_clock()
            for _ in self._runner.outcomes(self._finish, units):
                pass
        return self._outcomes[target.name, spec.op]

    def _finish(self, target: Target, outcome: Outcome) -> None:
        if self._output:
            self._output.write_reproducers(target, outcome)
        self._outcomes[target.name, outcome.result.op] = outcome


def _selected(request: pytest.FixtureRequest) -> list[Any]:
    """The items of this suite that pytest will run."""
    return [item for item in request.session.items if item.parent is request.node.parent]
