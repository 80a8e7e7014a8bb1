"""What a result and a run amount to. Every format takes its words from here."""

from collections import Counter
from typing import Literal, TypeAlias, get_args

from .record import Failure, Result, Run

State: TypeAlias = Literal["fail", "known", "partial", "pass", "unsupported", "missing", "unavailable"]
"""A status, with partial passes and missing operators told apart."""
STATES: tuple[State, ...] = get_args(State)

NOT_IMPLEMENTED = "not implemented"


def state_of(result: Result) -> State:
    if result.status == "pass" and result.unsupported:
        return "partial"
    if result.status == "unsupported" and result.reason == NOT_IMPLEMENTED:
        return "missing"
    return result.status


def new_failures(result: Result) -> list[Failure]:
    """The failures that no baseline covers. A failed result always has one, if only made from its reason."""
    if result.status != "fail":
        return []
    found = [failure for failure in result.failures if failure.known is None]
    return found or [Failure(id=result.op, message=result.reason or "failed")]


def known_failures(result: Result) -> list[Failure]:
    return [failure for failure in result.failures if failure.known is not None or result.status == "known"]


def unavailable_backends(run: Run) -> dict[str, str]:
    """Each backend that could not be loaded, with the reason."""
    loaded = {result.backend for result in run.results if result.status != "unavailable"}
    reasons = {result.backend: result.reason for result in run.results if result.backend not in loaded}
    reasons |= {info.name: info.unavailable for info in run.backends if info.unavailable is not None}
    return {name: reason or "no reason given" for name, reason in reasons.items()}


def exit_code(run: Run) -> int:
    if not run.complete:
        return 2
    if run.stale or any(result.status == "fail" for result in run.results):
        return 1
    return 0 if any(result.cases for result in run.results) else 2


def verdict(run: Run) -> str:
    return ("PASSED", "FAILED", "NOTHING CHECKED")[exit_code(run)] if run.complete else "INCOMPLETE"


def totals(run: Run) -> str:
    """The run's counts. It holds no text of the record, so it needs no escaping."""
    states = Counter(map(state_of, run.results))
    cases = sum(result.cases for result in run.results)
    declined = sum(result.unsupported for result in run.results)
    stale, unavailable = len(run.stale), len(unavailable_backends(run))
    relaxed = sum(bool(result.relaxed) for result in run.results)
    caveats = [
        (stale, plural(stale, "stale baseline entry", "stale baseline entries")),
        (states["missing"], plural(states["missing"], "operator") + " missing"),
        (states["unsupported"], plural(states["unsupported"], "operator") + " unsupported"),
        (declined, plural(declined, "case") + " declined"),
        (unavailable, plural(unavailable, "backend") + " unavailable"),
        (relaxed, plural(relaxed, "result") + " relaxed"),
    ]
    parts = [
        f"{states['pass']:,} passed, {states['partial']:,} partial, {states['known']:,} known, "
        f"{states['fail']:,} failed",
        f"{plural(cases, 'case')} in {run.seconds:.1f} s",
        ", ".join(text for count, text in caveats if count),
    ]
    return "; ".join(filter(None, parts))


def closing_line(run: Run) -> str:
    return f"{verdict(run)}{'' if exit_code(run) < 2 else ', no verdict'}: {totals(run)}"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
