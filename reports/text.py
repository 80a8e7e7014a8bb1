"""Failures and caveats as plain text, safe to print."""

import os
import shlex
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .escaping import printable
from .evidence import UNBOUNDED
from .rechecking import FATAL_CASES
from .record import Failure, Result, Run
from .verdict import KINDS, kind_of, known_failures, plural, state_of, unavailable_backends


def rerun_command(failure: Failure, folder: Path | None = None) -> str:
    """The shell command that runs a failure's reproducer; empty if it has none."""
    if not failure.reproducer:
        return ""
    script = Path(os.path.normpath(Path(folder or "", failure.reproducer))).as_posix()
    return shlex.join(["python", f"./{script}" if script.startswith("-") else script])


def failure_notes(failure: Failure) -> list[str]:
    """What a reader must know before trusting or rerunning a failure."""
    notes = {
        f"first seen {'' if failure.origin.startswith('near') else 'at '}{failure.origin}": failure.origin,
        "did not fail again in a new process": not failure.repeats,
        "its script did not fail when it was run; try `opconform replay`": failure.reproduces is False,
        "its script has not been run": failure.reproducer and failure.kind and failure.reproduces is None,
        f"it has outgrown its baseline entry: {failure.outgrown}": failure.outgrown,
        "not rechecked: it is from an earlier run, and the later ones were less thorough": failure.found_with,
    }
    return [note for note, holds in notes.items() if holds]


def share_text(share: float) -> str:
    """An error against its bound."""
    if share >= UNBOUNDED:
        return "unbounded"
    return f"{share:.1%} of its bound" if share < 10 else f"{share:,.4g} times its bound"


def cover_text(result: Result, id_: str, covered: int, failing: int) -> str:
    """How much of a result's cases the condition of a failure's id covers."""
    share = covered / max(result.cases + result.unsupported, covered, 1)
    left_out = id_.endswith(("/crash", "/hang")) and failing < covered and FATAL_CASES in result.not_run
    fate = "most of them left out" if left_out else f"of which {failing:,} fail"
    return f"covers {plural(covered, 'case')} ({share:.1%}), {fate}"


def format_failure(backend: str, failure: Failure, folder: Path | None = None) -> str:
    """A failure in a few lines. `folder` is where its run's record is."""
    fields = [
        ("spec", failure.spec),
        ("ours", failure.ours),
        *(("" if index else "call", call) for index, call in enumerate(failure.calls)),
        ("want", failure.want),
        ("got", failure.got),
        *(("note", note) for note in failure_notes(failure)),
        ("known", failure.known),
        ("rerun", rerun_command(failure, folder)),
    ]
    word = "FAIL" if failure.known is None else "KNOWN"
    lines = [
        f"{word} {backend}  {failure.id}  {failure.message}" + (f"  [{KINDS[failure.kind][0]}]" if failure.kind else "")
    ]
    lines += [f"  {label:<10}{value}" for label, value in fields if value]
    return "\n".join(map(printable, lines))


def caveats(run: Run) -> dict[str, list[str]]:
    """All that a reader must know beyond the new failures: printable lines under each label that has any."""
    known = [
        f"{result.backend}  {failure.id}  {failure.known or failure.message}  [{_kind_and_cover(result, failure)}]"
        + (f"  ({failure.origin})" if failure.origin else "")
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


def _kind_and_cover(result: Result, failure: Failure) -> str:
    kind, evidence = KINDS[kind_of(failure)][0], failure.evidence
    return (
        f"{kind}; {cover_text(result, failure.id, evidence.covered, evidence.failing)}"
        if evidence and evidence.covered
        else kind
    )


def result_caveats(result: Result) -> Iterator[tuple[str, str]]:
    """What one result leaves out or loosens, as labels and texts."""
    state = state_of(result)
    if result.status in ("unsupported", "inconclusive"):
        yield "missing" if state == "missing" else result.status, result.reason or "no case ran"
    elif result.reason and result.cases:
        yield "cut short", result.reason
    for reason in result.declined:
        yield "declined", reason
    for warning in result.warnings:
        yield "warning", warning
    checks = defaultdict(list)
    for check, reason in result.not_run.items():
        checks[reason].append(check)
    for reason, names in checks.items():
        yield "not run", f"{some(names, 'node') if names[0].startswith('node ') else ', '.join(names)}: {reason}"
    if result.excluded:
        yield "excluded", "; ".join(result.excluded)
    if result.effort and result.effort.model:
        yield "model", f"only the calls of {result.effort.model}, and others near them"
    if result.effort and result.effort.opset:
        yield "opset", str(result.effort.opset)
    if result.effort and result.effort.signatures:
        yield "budget", f"at most {plural(result.effort.signatures, 'signature')} for each operator"
    for entry in result.entries:
        if not any((failure.id, failure.condition) == (entry.id, entry.when) for failure in result.failures):
            yield "not met", f"the entry {entry.id} {cover_text(result, entry.id, entry.covered, 0)}"
    for sentence in result.relaxed:
        yield "relaxed", sentence


def some(names: list[str], noun: str) -> str:
    """The first few names, with their number if there are more."""
    return ", ".join(names) if len(names) <= 4 else f"{plural(len(names), noun)}: {', '.join(names[:3])}, ..."
