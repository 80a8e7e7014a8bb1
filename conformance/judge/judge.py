"""Judges one case on one backend: runs its program, notes which checks ran, and says which one a violation breaks."""

import dataclasses
from collections.abc import Callable

import numpy as np

from ...spec.errors import SpecError
from ...spec.model import Output
from ..case.case import Case, Step
from ..drive.capabilities import Capabilities
from ..drive.driver import Driver
from ..oracle.oracle import Oracle
from .bench import Bench
from .calling import declined
from .comparing import wrong_elements
from .program import is_fresh
from .races import Race
from .symptoms import share_of_bound, symptoms_beside, symptoms_of
from .verdict import FATAL, Verdict, Violation
from .widening import WideningProgram

_RACE_ROUNDS = 4


@dataclasses.dataclass(frozen=True)
class Judge:
    driver: Driver
    capabilities: Capabilities
    oracle: Oracle
    """For the model of a race."""
    beat: Callable[[int | None], None] = lambda step: None
    """It is told the index of each step as that starts, and None while the reference runs."""

    @np.errstate(all="ignore")
    def verdict(self, case: Case, effort: int = 1) -> Verdict:
        """Threaded steps run in order first, and then at once, `effort` times a few rounds."""
        verdict, bench, index = Verdict(), Bench(self.driver), 0
        program, called = WideningProgram(case, self.capabilities.method, bench, self.beat), False
        try:
            self.beat(0)
            for index, step in enumerate(case.steps):
                self.beat(index)
                called |= step.spec is case.spec and not step.clause
                program.step(step)
                self._note(verdict, bench, step, own=step.spec is case.spec, called=called)
            program.finish()
            if len(case.steps) != 1:
                verdict.checks.add("earlier-results" if case.steps else "round-trip")
            if len({step.thread for step in case.steps} - {None}) > 1:
                Race(case, self.oracle, self.capabilities.method).run(self.driver, _RACE_ROUNDS * effort, self.beat)
                verdict.checks.add("linearizable")
        except Violation as violation:
            verdict.violation = dataclasses.replace(violation, step=index)
        except SpecError:
            raise
        except (Exception, SystemExit) as error:
            found = bench.failed_conversion(error, "round-trip", "raised in `view`, `storage` or `to_numpy`")
            verdict.violation = dataclasses.replace(found, step=index)
        _note_views(verdict, bench, case)
        if verdict.violation:
            _measure(verdict, verdict.violation, bench, case, called)
            _attribute(verdict, verdict.violation, case)
        elif "shape" in verdict.checks and "values" not in verdict.checks:
            verdict.checks.clear()
        else:
            _note_left_off(verdict, bench, case)
        return verdict

    def _note(self, verdict: Verdict, bench: Bench, step: Step, own: bool, called: bool) -> None:
        """The checks that a step has passed. `called` says whether the operator has had a valid call."""
        checks = {step.clause.slug, "unchanged-after-error"} if step.clause else {"inputs-unchanged"}
        checks |= set() if step.clause else {"accepts-valid", "signature"}
        for prediction in step.predictions:
            for value, expected in zip(prediction.values, prediction.expected, strict=True):
                if (got := bench.results.get(value.name)) is not None:
                    compared = got.size > 0 and (expected.bound is None or bool(expected.bound.min() < np.inf))
                    verdict.judged |= called and compared
                    checks |= {"returns", "shape", "dtype", *(["values"] if compared or not got.size else ())}
                    if self.driver.has_storage and is_fresh(prediction.output, step):
                        checks.add("aliasing")
                    if own and expected.bound is not None and (step.nodes or _has_a_bound(prediction.output)):
                        share = (
                            bench.shares.pop(value.name)
                            if value.name in bench.shares
                            else share_of_bound(got, expected)
                        )
                        verdict.worst = max(verdict.worst or 0.0, share)
        if step.target and not (step.clause or step.target.handle):
            verdict.judged |= called and bool(step.update and step.update.array.size)
            checks.add("in-place" if step.out else "state")
            if (step.stays or step.grows) and bench.watched is not None:
                checks.add("no-copy" if step.stays else "amortised")
        if own:
            verdict.checks |= checks
        if verdict.checks and (step.law or not own):
            verdict.checks.add(step.law or "state")


def _has_a_bound(output: Output) -> bool:
    return bool(output.accuracy or output.slack or output.derived)


def _note_views(verdict: Verdict, bench: Bench, case: Case) -> None:
    verdict.layouts = [case.values[name].layout for name in (*bench.views, *bench.far_views)]
    verdict.checks.update(["guard-zone"] if bench.views else ())
    for name, reason in bench.declined_views.items():
        verdict.not_run[f"layout {case.values[name].layout}"] = reason


def _note_left_off(verdict: Verdict, bench: Bench, case: Case) -> None:
    for index, step in enumerate(case.steps if bench.left_off else ()):
        for output, values in ((each.output, each.values) for each in step.predictions if step.spec is case.spec):
            left = bench.left_off.get(output.name if output.variadic else values[0].name)
            if left and left.undeclared:
                reason = f"{output.name} is {left.undeclared}, which the backend's `dtypes` leaves out"
                verdict.not_run[f"output {output.name}"] = reason
            elif left and not verdict.violation:
                verdict.violation, verdict.left_off = declined(f"it leaves off {output.name}"), True
                verdict.violation.step, verdict.violation.noticed_by = index, "unsupported"


def _measure(verdict: Verdict, violation: Violation, bench: Bench, case: Case, called: bool) -> None:
    """Add the symptoms of wrong elements."""
    verdict.judged |= called and violation.check in ("values", "shape", "dtype", "state")
    if violation.check == "in-place":
        (got,), (prediction,) = bench.results.values(), case.steps[violation.step].predictions
        violation.symptoms = symptoms_beside("handle", got, prediction.expected[0])
    if bench.compared:
        got, expected = bench.compared
        if (got.shape, got.dtype) != (expected.array.shape, expected.array.dtype):
            violation.symptoms = symptoms_beside(
                "dtype" if got.shape == expected.array.shape else "shape", got, expected
            )
            return
        wrong = wrong_elements(got, expected)
        violation.symptoms, violation.first_wrong = symptoms_of(got, expected, wrong), str(got[wrong][0])
        if expected.bound is not None:
            verdict.worst = max(errors["bounds"] for errors in violation.symptoms.values())


def _attribute(verdict: Verdict, violation: Violation, case: Case) -> None:
    """A helper's wrong answer breaks the law or the model that it was called for; one that it declines, nothing."""
    violation.noticed_by = violation.noticed_by or violation.check
    step = case.steps[violation.step] if case.steps else None
    if step and step.spec is not case.spec and violation.noticed_by not in (*FATAL, "linearizable", "earlier-results"):
        if violation.check == "unsupported":
            verdict.not_run[f"{step.law or 'state'}, in part"] = f"{step.spec.op} declines some cases"
            verdict.violation = None
            return
        writers = [each for each in case.steps[: violation.step] if each.spec is case.spec or each.target]
        earlier = [each for each in writers if {*each.operands} & {*step.operands}]
        violation.check = step.law or ("unchanged-after-error" if earlier and earlier[-1].clause else "state")
        violation.message = f"was followed by a {step.spec.op} that {violation.message}"
    if violation.check != "unsupported":
        verdict.checks.add(violation.check)
