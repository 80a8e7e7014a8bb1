"""Failures and caveats as plain text, safe to print."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .escaping import printable
from .record import Failure, Result, Run
from .verdict import known_failures, plural, state_of, unavailable_backends


def rerun_command(failure: Failure, folder: Path | None = None) -> str:
    """The shell command that runs a failure's reproducer; empty if it has none."""
    if not failure.reproducer:
        return ""
    script = Path(folder or "", failure.reproducer).as_posix()
    return shlex.join(["python", f"./{script}" if script.startswith("-") else script])


def format_failure(backend: str, failure: Failure, folder: Path | None = None) -> str:
    """A failure in a few lines. `folder` is where its run's record is."""
    fields = [
        ("spec", failure.spec),
        *(("" if index else "call", call) for index, call in enumerate(failure.calls)),
        ("want", failure.want),
        ("got", failure.got),
        ("note", "" if failure.repeats else "did not fail again in a new process"),
        ("known", failure.known),
        ("rerun", rerun_command(failure, folder)),
    ]
    word = "FAIL" if failure.known is None else "KNOWN"
    lines = [f"{word} {backend}  {failure.id}  {failure.message}"]
    lines += [f"  {label:<10}{value}" for label, value in fields if value]
    return "\n".join(map(printable, lines))


def caveats(run: Run) -> dict[str, list[str]]:
    """All that a reader must know beyond the new failures: printable lines under each label that has any."""
    known = [
        f"{result.backend}  {failure.id}  {failure.known or failure.message}"
        for result in run.results
        for failure in known_failures(result)
    ]
    grouped: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for result in run.results:
        for label, text in result_caveats(result):
            grouped[label][result.backend, text].append(result.op)
    lines = {
        "unavailable": [f"{name}  {reason}" for name, reason in unavailable_backends(run).items()],
        "known": known,
        **{
            label: [f"{backend}  {text}  ({some(ops, 'operator')})" for (backend, text), ops in group.items()]
            for label, group in grouped.items()
        },
        "stale": ["  ".join(filter(None, [entry.backend, entry.id, entry.message])) for entry in run.stale],
    }
    return {label: [printable(line) for line in found] for label, found in lines.items() if found}


def result_caveats(result: Result) -> Iterator[tuple[str, str]]:
    """What one result leaves out or loosens, as labels and texts."""
    state = state_of(result)
    if state in ("missing", "unsupported"):
        yield state, result.reason or "no case ran"
    elif result.reason and result.cases:
        yield "cut short", result.reason
    for reason in result.declined:
        yield "declined", reason
    checks = defaultdict(list)
    for check, reason in result.not_run.items():
        checks[reason].append(check)
    for reason, names in checks.items():
        yield "not run", f"{', '.join(names)}: {reason}"
    for sentence in result.relaxed:
        yield "relaxed", sentence


def some(names: list[str], noun: str) -> str:
    """The first few names, with their number if there are more."""
    return ", ".join(names) if len(names) <= 4 else f"{plural(len(names), noun)}: {', '.join(names[:3])}, ..."
