"""What a result and a run amount to. Every format takes its words from here."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from .record import Failure, Kind, Result, Run

State: TypeAlias = Literal["fail", "inconclusive", "known", "partial", "pass", "unsupported", "missing", "unavailable"]
"""A status, with partial passes and missing operators told apart."""
STATES: tuple[State, ...] = get_args(State)

KINDS: dict[Kind, tuple[str, str]] = {
    "wrong": ("wrong result", "wrong results"),
    "crash": ("crash or hang", "crashes or hangs"),
    "refused": ("valid call refused", "valid calls refused"),
    "accepted": ("invalid call accepted", "invalid calls accepted"),
    "mishandled": ("invalid call mishandled", "invalid calls mishandled"),
}
"""The kinds of failure, gravest first, in the singular and the plural."""

NOT_IMPLEMENTED = "not implemented"


def state_of(result: Result) -> State:
    if new_failures(result):
        return "fail"
    if result.status == "pass" and result.unsupported:
        return "partial"
    if result.status == "unsupported" and result.reason == NOT_IMPLEMENTED:
        return "missing"
    return result.status


def kind_of(failure: Failure) -> Kind:
    """As recorded, or else as its check and message tell."""
    check = failure.id.partition("/")[2]
    if failure.kind:
        return failure.kind
    if check in ("crash", "hang"):
        return "crash"
    if check in ("accepts-valid", "signature", "unsupported", "missing"):
        return "refused"
    if failure.message.startswith("accepted"):
        return "accepted"
    return "mishandled" if check == "unchanged-after-error" or "class of error" in failure.message else "wrong"


def by_kind(failures: Iterable[Failure]) -> str:
    """Such as `2 wrong results, 1 crash or hang`."""
    counts = Counter(map(kind_of, failures))
    return ", ".join(plural(counts[kind], *words) for kind, words in KINDS.items() if counts[kind])


def new_failures(result: Result) -> list[Failure]:
    """The failures that no baseline covers. A failed result always has one, if only made from its reason."""
    found = [failure for failure in result.failures if failure.known is None and result.status != "known"]
    return found or ([Failure(id=result.op, message=result.reason or "failed")] if result.status == "fail" else [])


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
    if run.stale or any(map(new_failures, run.results)):
        return 1
    return 0 if any(map(is_checked, run.results)) and not _inconclusive(run) else 2


def is_checked(result: Result) -> bool:
    """Whether it rests on valid calls that were judged."""
    return result.status in ("pass", "known", "fail") and result.cases > 0


def _inconclusive(run: Run) -> bool:
    return any(result.status == "inconclusive" for result in run.results)


def verdict(run: Run) -> str:
    no_verdict = "INCONCLUSIVE" if _inconclusive(run) else "NOTHING CHECKED"
    return ("PASSED", "FAILED", no_verdict)[exit_code(run)] if run.complete else "INCOMPLETE"


def totals(run: Run) -> str:
    """The run's counts. It holds no text of the record, so it needs no escaping."""
    states = Counter(map(state_of, run.results))
    cases = sum(result.cases for result in run.results)
    declined = sum(result.unsupported for result in run.results)
    stale, unavailable = len(run.stale), len(unavailable_backends(run))
    relaxed = sum(bool(result.relaxed) for result in run.results)
    narrowed = sum(bool(result.excluded) for result in run.results)
    new = by_kind(failure for result in run.results for failure in new_failures(result))
    known = by_kind(failure for result in run.results for failure in known_failures(result))
    caveats = [
        (states["inconclusive"], plural(states["inconclusive"], "operator") + " inconclusive"),
        (stale, plural(stale, "stale baseline entry", "stale baseline entries")),
        (states["missing"], plural(states["missing"], "operator") + " missing"),
        (states["unsupported"], plural(states["unsupported"], "operator") + " unsupported"),
        (declined, plural(declined, "case") + " declined"),
        (unavailable, plural(unavailable, "backend") + " unavailable"),
        (relaxed, plural(relaxed, "result") + " relaxed"),
        (narrowed, plural(narrowed, "result") + " narrowed"),
        (run.signatures, f"at most {plural(run.signatures or 0, 'signature')} each"),
    ]
    parts = [
        f"{states['pass']:,} passed, {states['partial']:,} partial, {states['known']:,} known, "
        f"{states['fail']:,} failed",
        new and f"new: {new}",
        known and f"known: {known}",
        f"{plural(cases, 'case')} in {run.seconds:.1f} s",
        ", ".join(text for count, text in caveats if count),
    ]
    return "; ".join(filter(None, parts))


def closing_line(run: Run) -> str:
    return f"{verdict(run)}{'' if exit_code(run) < 2 else ', no verdict'}: {totals(run)}"


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
