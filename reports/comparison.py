"""What changed between two runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from .escaping import printable
from .failure_changes import Side, failure_changes
from .matrix import RunSource
from .rechecking import declines_more, effort_of, gaps_of, shortfall
from .record import BackendInfo, Effort, Failure, Result
from .text import format_failure, share_text, some
from .verdict import by_kind, known_failures, plural, state_of


class NotComparable(Exception):
    """Two runs cannot give a verdict."""


class ChangeKind(StrEnum):
    """The kinds of change, in the order in which they are shown."""

    NEW_FAILURE = "New failures"
    GROWN = "Grown failures"
    LOST = "Lost support"
    INCONCLUSIVE = "Inconclusive"
    STANDING = "Not rechecked"
    FIX = "Fixes"
    GAINED = "Gained support"
    KNOWN = "New known failures"
    UNCHECKED = "Less checked"
    DRIFT = "Accuracy drift"

    @property
    def regression(self) -> bool:
        return self in (ChangeKind.NEW_FAILURE, ChangeKind.GROWN, ChangeKind.LOST)

    @property
    def shows_failures(self) -> bool:
        return self in (ChangeKind.NEW_FAILURE, ChangeKind.GROWN)


class Change(NamedTuple):
    kind: ChangeKind
    text: str
    """Printable. A new or grown failure takes several lines, and any other change one."""
    failure: Failure | None = None


@dataclass
class Comparison:
    old: RunSource
    new: RunSource
    compared: int
    """The results that both runs have."""
    changes: dict[ChangeKind, list[str]]
    notes: list[str]
    """How the runs differ other than in their results, in printable lines."""
    failures: list[Failure]
    """The new and the grown ones."""

    @property
    def exit_code(self) -> int:
        return (
            1 if any(kind.regression for kind in self.changes) else 2 if ChangeKind.INCONCLUSIVE in self.changes else 0
        )

    @property
    def verdict(self) -> str:
        return ("NO REGRESSION", "REGRESSION", "INCONCLUSIVE")[self.exit_code]

    @property
    def totals(self) -> str:
        counts = ", ".join(f"{kind.lower()} {len(found):,}" for kind, found in self.changes.items())
        parts = [counts or "no changes", by_kind(self.failures), f"{plural(self.compared, 'result')} compared"]
        return "; ".join(filter(None, parts))

    @property
    def closing_line(self) -> str:
        return f"{self.verdict}: {self.totals}"


def compare_runs(
    old: RunSource, new: RunSource, *, old_backend: str | None = None, new_backend: str | None = None
) -> Comparison:
    """Compares backends of the same name, or the two given by name or device; one serves for both."""
    for side, source in (("old", old), ("new", new)):
        if not source.run.complete:
            raise NotComparable(printable(f"the {side} run, in {source.folder}, is incomplete. Run it again"))
    if old.run.shard != new.run.shard:
        raise NotComparable("the runs are not the same shard. Merge the shards with `opconform report` first")
    pairs = _pair_backends(old, new, old_backend or new_backend, new_backend or old_backend)
    changes: list[Change] = []
    notes = list(_run_notes(old, new))
    compared = 0
    for old_info, new_info in pairs:
        before, after = _results(old, old_info), _results(new, new_info)
        name = " -> ".join(dict.fromkeys(info.name for info in (old_info, new_info) if info))
        checked = sum(map(_ran, before.values()))
        if new_info is None or new_info.unavailable is not None:
            why = f"unavailable: {new_info.unavailable}" if new_info else "not in the new run"
            if checked:
                changes.append(_line(ChangeKind.LOST, name, plural(checked, "operator"), why))
                compared += checked if new_info else 0
            continue
        if old_info and old_info.unavailable is None:
            notes += _differences(f"{name}: ", _described(old_info), _described(new_info))
        _align_round_trips(before, after)
        for op in before | after:
            was, now = before.get(op), after.get(op)
            compared += bool(was and now and (_ran(was) or _ran(now)))
            sides = [Side(found, effort_of(s.run, found)) if found else None for s, found in ((old, was), (new, now))]
            same_cases = _same_cases(old, new, op, *sides)
            if sides[0] and sides[1] and _ran(was) and _ran(now):
                changes += _decline_changes(name, sides[0], sides[1], same_cases)
            else:
                changes += _support_changes(name, op, was, now)
            if sides[1]:
                changes += _failure_changes(name, sides[0], sides[1], new, same_cases)
            if now and now.status == "inconclusive":
                changes.append(_line(ChangeKind.INCONCLUSIVE, name, op, now.reason))
            if was and now and was.cases and now.cases:
                changes += _judging_changes(name, was, now)
    if not compared:
        raise NotComparable(
            "the runs have no checked operator on a backend in common. "
            "To compare two different backends, name them with --old-backend and --new-backend"
        )
    found = {
        kind: texts for kind in ChangeKind if (texts := [change.text for change in changes if change.kind is kind])
    }
    failures = [change.failure for change in changes if change.failure]
    return Comparison(old, new, compared, found, [printable(note) for note in notes], failures)


def _pair_backends(
    old: RunSource, new: RunSource, old_name: str | None, new_name: str | None
) -> list[tuple[BackendInfo | None, BackendInfo | None]]:
    before, after = old.backends(), new.backends()
    if old_name and new_name:
        return [(_select(before, old_name, "old"), _select(after, new_name, "new"))]
    return [(before.get(name), after.get(name)) for name in before | after]


def _select(backends: dict[str, BackendInfo], wanted: str, side: str) -> BackendInfo:
    if wanted in backends:
        return backends[wanted]
    on_device = [info for info in backends.values() if info.device == wanted]
    if len(on_device) == 1:
        return on_device[0]
    choices = ", ".join(backends) or "none"
    raise NotComparable(printable(f"{wanted} does not name one backend of the {side} run. It has: {choices}"))


def _results(source: RunSource, info: BackendInfo | None) -> dict[str, Result]:
    return {result.op: result for result in source.run.results if info and result.backend == info.name}


def _align_round_trips(before: dict[str, Result], after: dict[str, Result]) -> None:
    """A backend's round-trip failure is on the first operator of a run. File the old one where the new one is."""
    old, new = (
        next(((op, f) for op, result in side.items() for f in result.failures if f.id.endswith("/round-trip")), None)
        for side in (before, after)
    )
    if old and new and old[0] != new[0]:
        rest = [failure for failure in before[old[0]].failures if failure is not old[1]]
        before[old[0]] = replace(before[old[0]], failures=rest, status=before[old[0]].status if rest else "pass")
        home = before.get(new[0]) or replace(after[new[0]], failures=[])
        before[new[0]] = replace(
            home,
            failures=[*home.failures, replace(old[1], id=new[1].id)],
            status="fail" if home.status == "fail" or old[1].known is None else "known",
        )


def _ran(result: Result | None) -> bool:
    return result is not None and result.status not in ("unsupported", "unavailable")


def _same_cases(old: RunSource, new: RunSource, op: str, was: Side | None, now: Side | None) -> bool:
    def basis(source: RunSource, effort: Effort) -> tuple[object, ...]:
        made_by = source.run.versions.get("opconform"), source.run.specs.get(op), effort.plan
        return *made_by, effort.seed, effort.random_cases, effort.sweep, effort.replayed

    return was is not None and now is not None and basis(old, was.effort) == basis(new, now.effort)


def _line(kind: ChangeKind, *parts: str) -> Change:
    return Change(kind, printable("  ".join(parts)))


def _decline_changes(name: str, was: Side, now: Side, same_cases: bool) -> Iterator[Change]:
    before, after = was.result, now.result
    declined = f"declined cases {before.unsupported:,} -> {after.unsupported:,}"
    if declines_more(was.effort, now.effort) or (same_cases and _declines_more(before, after)):
        yield _line(ChangeKind.LOST, name, after.op, declined, *list(after.declined)[:3])
    elif declines_more(now.effort, was.effort) or (same_cases and _declines_more(after, before)):
        yield _line(ChangeKind.GAINED, name, after.op, declined)
    elif after.unsupported and not before.unsupported:
        yield _line(ChangeKind.UNCHECKED, name, after.op, f"{declined}, but the cases or the failures differ")


def _support_changes(name: str, op: str, was: Result | None, now: Result | None) -> Iterator[Change]:
    if _ran(was) and not _is_strict_gap(was):
        yield _line(ChangeKind.LOST, name, op, f"{_summary(was)} -> {_summary(now)}")
    elif now and now.cases and _ran(now):
        yield _line(ChangeKind.GAINED, name, op, f"{_summary(was)} -> {_summary(now)}")


def _is_strict_gap(result: Result | None) -> bool:
    """Whether the result may have failed only because --strict counts a missing operator as a failure."""
    return result is not None and result.status == "fail" and not result.cases


def _declines_more(was: Result, now: Result) -> bool:
    """Whether more cases were declined, other than by a search that went further or past a failure that is fixed."""
    if any(not failure.id.endswith("/unsupported") for failure in was.failures):
        return False
    full_pass = state_of(was) == "pass" and not was.reason
    return now.unsupported > was.unsupported and (now.cases <= was.cases or full_pass)


def _summary(result: Result | None) -> str:
    if result is None:
        return "no result"
    return state_of(result) + (f" ({result.reason})" if result.reason else "")


def _failure_changes(name: str, was: Side | None, now: Side, new: RunSource, same_cases: bool) -> Iterator[Change]:
    fresh, grown, gone = failure_changes(was, now, same_cases)
    for failure in fresh:
        if failure in known_failures(now.result):
            yield _line(ChangeKind.KNOWN, name, failure.id, failure.known or failure.message)
        else:
            yield Change(ChangeKind.NEW_FAILURE, format_failure(name, failure, new.folder), failure)
    for failure, growth in grown:
        yield Change(
            ChangeKind.GROWN, f"{format_failure(name, failure, new.folder)}\n  grew      {printable(growth)}", failure
        )
    for failure in gone if was and _ran(now.result) else ():
        assert was is not None
        if why := shortfall(failure, was.effort, now.result, now.effort):
            yield _line(ChangeKind.STANDING, name, failure.id, failure.message, f"({why})")
        else:
            yield _line(ChangeKind.FIX, name, failure.id, failure.message)


def _judging_changes(name: str, was: Result, now: Result) -> Iterator[Change]:
    for check, reason in now.not_run.items():
        if check not in was.not_run or (check.endswith("dtypes") and set(gaps_of(now)) - set(gaps_of(was))):
            yield _line(ChangeKind.UNCHECKED, name, f"{now.op}/{check}", f"not run: {reason}")
    for sentence in now.relaxed:
        if sentence not in was.relaxed:
            yield _line(ChangeKind.UNCHECKED, name, now.op, f"relaxed: {sentence}")
    for kind in now.excluded:
        if kind not in was.excluded:
            yield _line(ChangeKind.UNCHECKED, name, now.op, f"excluded: {kind}")
    then, budget = (result.effort and result.effort.signatures for result in (was, now))
    if budget and budget < (then or budget + 1):
        yield _line(ChangeKind.UNCHECKED, name, now.op, f"only {budget:,} signatures")
    if was.worst_error is not None and now.worst_error is not None and bool(was.failures) <= bool(now.failures):
        low, high = sorted([was.worst_error, now.worst_error])
        if (high - low >= 0.05 and low <= 1) or high >= max(2 * low, 0.01):
            change = f"worst error {share_text(was.worst_error)} -> {share_text(now.worst_error)}"
            yield _line(ChangeKind.DRIFT, name, now.op, change)


def _run_notes(old: RunSource, new: RunSource) -> Iterator[str]:
    before, after = old.run, new.run
    if before.seed != after.seed:
        yield f"The seeds differ ({before.seed} -> {after.seed}), so the runs had different cases"
    if changed := [op for op, digest in after.specs.items() if before.specs.get(op, digest) != digest]:
        yield f"The specs differ ({some(changed, 'operator')}), so a change may not be the backend's"
    settings = (
        {"--cases": str(run.random_cases), "--strict": "on" if run.strict else "off", **run.versions}
        for run in (before, after)
    )
    yield from _differences("", *settings)
    if after.stale:
        yield f"The new run has stale baseline entries: {some([entry.id for entry in after.stale], 'id')}"


def _described(info: BackendInfo) -> dict[str, str]:
    return {"device": info.device, **info.versions} | ({"opset": str(info.opset)} if info.opset else {})


def _differences(prefix: str, old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
    for key in old | new:
        if old.get(key) != new.get(key):
            yield f"{prefix}{key} {old.get(key) or 'none'} -> {new.get(key) or 'none'}"
