"""Judges one case on one backend, and says which clause a failure breaks."""

from collections.abc import Callable

from ...spec.errors import SpecError
from ..cases.case import Case
from .driver import Driver
from .execution import Execution
from .memory import describe_error
from .races import Race
from .verdict import FATAL, Verdict, Violation

RACE_ROUNDS = 4


def judge(driver: Driver, case: Case, beat: Callable[[int], None] = lambda step: None, effort: int = 1) -> Verdict:
    """Threaded steps run in order first, then at once, `effort` times RACE_ROUNDS times.

    The cases provoke NumPy's floating-point warnings, which the caller turns off.
    """
    verdict = Verdict()
    execution = Execution(driver, case, verdict, beat)
    try:
        execution.run()
        if len(case.steps) > 1 and len({step.thread for step in case.steps} - {None}) > 1:
            race = Race(case)
            for round_ in range(RACE_ROUNDS * effort):
                race.run(driver, round_ % 2 == 0, beat)
            verdict.checks.add("linearizable")
    except Violation as violation:
        verdict.violation = violation.with_traceback(None)
    except SpecError:
        raise
    except (Exception, SystemExit) as error:
        check = "round-trip" if driver.error_class(error) else "crash"
        verdict.violation = Violation(check, "raised in `view`, `storage` or `to_numpy`", got=describe_error(error))
    if verdict.left_off:
        assert verdict.violation is not None
        verdict.violation.kind = "unsupported"
        verdict.violation.step = next(i for i, s in enumerate(case.steps) if s.spec is case.spec and not s.clause)
    elif verdict.violation:
        verdict.violation.step = verdict.violation.step or execution.index
        _attribute(case, verdict)
    elif "shape" in verdict.checks and "values" not in verdict.checks:
        verdict.checks.clear()
    return verdict


def _attribute(case: Case, verdict: Verdict) -> None:
    """A helper's wrong answer breaks the law or the model that it was called for; one that it declines, nothing."""
    violation = verdict.violation
    assert violation is not None
    violation.kind = violation.kind or violation.check
    step = case.steps[violation.step] if case.steps else None
    if step and step.spec is not case.spec and violation.kind not in (*FATAL, "linearizable", "earlier-results"):
        if violation.check == "unsupported":
            verdict.not_run[f"{step.law or 'state'}, in part"] = f"{step.spec.op} declines some cases"
            verdict.violation = None
            return
        earlier = [
            s
            for s in case.steps[: violation.step]
            if (s.spec is case.spec or s.target) and {*s.operands} & {*step.operands}
        ]
        after_error = earlier and earlier[-1].clause
        violation.check = step.law or ("unchanged-after-error" if after_error else "state")
        violation.message = f"was followed by a {step.spec.op} that {violation.message}"
    if violation.check != "unsupported":
        verdict.checks.add(violation.check)
