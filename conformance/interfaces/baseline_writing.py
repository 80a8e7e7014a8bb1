"""Brings a baseline file up to date with a run, keeping what people wrote in it."""

import io
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from ...backends.names import plain_name
from ...reports.escaping import printable
from ...reports.frozen import FrozenCase
from ...reports.record import Failure, Result, Run
from ...reports.store import write_atomically
from ...reports.text import cover_text
from ...spec.documents import Document, convert
from ..case.codec import legible
from ..triage.baseline import BaselineFields

_EMPTY = "# Known failures. Give each a reason, and keep `when` as narrow as the fault.\nformat: 1\n"
_LONGEST_CASE = 900
"""In bytes of JSON."""


class Update(NamedTuple):
    added: list[str]
    """For each new entry, what it covers and what to beware of."""
    removed: int


def update_baseline(path: Path, run: Run, reason: str | None = None) -> Update:
    """Add an entry for each new failure, and remove the stale ones."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1 << 30
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = _EMPTY
    if path.exists():
        document = Document(path)
        convert(document.data or {}, BaselineFields, document.place)
        text = path.read_text("utf-8-sig") + ("" if document.data else "\nformat: 1\n")
    text, removed = _without_stale(text, yaml, run)
    root = yaml.load(text)
    entries = root["known"] = root.get("known") or CommentedSeq()
    devices, added = {info.name: info.device for info in run.backends}, []
    for result in run.results:
        for failure in result.failures:
            entry = _entry(result, devices.get(result.backend, ""), failure, reason)
            if failure.known is None and not any(_says_the_same(entry, other) for other in entries):
                entries.fa.set_block_style()
                entries.append(entry)
                added.append(_summary(entry, result, failure))
    stream = io.StringIO()
    yaml.dump(root, stream)
    write_atomically(path, stream.getvalue())
    return Update(added, removed)


def _identity(id_: str, backend: str | None, when: Any) -> tuple[str, str | None, str]:
    return id_, backend and plain_name(backend), str(when).strip()


def _says_the_same(entry: Any, other: Any) -> bool:
    first, second = (_identity(each["id"], each["backend"], each["when"]) for each in (entry, other))
    same_evidence = all(entry.get(key) == other.get(key) for key in ("also", "symptoms", "error"))
    return first == second and same_evidence and other.get("device") in (None, entry.get("device"))


def _without_stale(text: str, yaml: YAML, run: Run) -> tuple[str, int]:
    """Cut the entries' own lines from the text, since a comment between two entries is parsed as part of the first."""
    stale = {_identity(entry.id, entry.backend, entry.when) for entry in run.stale}
    root = yaml.load(text)
    entries = root.get("known") or CommentedSeq()
    doomed = [i for i, entry in enumerate(entries) if _identity(entry["id"], entry["backend"], entry["when"]) in stale]
    if doomed and entries.fa.flow_style():
        root["known"] = [entry for index, entry in enumerate(entries) if index not in doomed]
        yaml.dump(root, stream := io.StringIO())
        return stream.getvalue(), len(doomed)
    lines = text.splitlines(keepends=True)
    nodes: Any = next((value.value for key, value in YAML(typ="safe").compose(text).value if key.value == "known"), [])
    for index in reversed(doomed):
        first, mark = nodes[index].start_mark.line, nodes[index].end_mark
        first -= not lines[first].lstrip().startswith("-")
        last = mark.line + bool(nodes[index].flow_style or mark.line == len(lines))
        lines[first:last] = [line for line in lines[first:last] if line.lstrip().startswith("#")]
    return "".join(lines), len(doomed)


def _entry(result: Result, device: str, failure: Failure, reason: str | None) -> CommentedMap:
    evidence, backend = failure.evidence, result.backend.removesuffix(f" ({device})")
    case = _short(failure.case) if failure.case and failure.repeats else None
    fields = {
        "id": failure.id,
        "also": evidence and _in_one_line(evidence.also),
        "backend": plain_name(backend),
        "device": device or None,
        "opset": result.effort and result.effort.opset,
        "when": True if failure.condition in (None, "True") else failure.condition,
        "reason": reason or printable(failure.message),
        "symptoms": evidence and _in_one_line(evidence.allowance.symptoms),
        "error": evidence and _in_one_line(evidence.allowance.error),
        "typical": evidence and _in_one_line(evidence.typical),
        "fails": evidence and evidence.fails,
        "sweep": evidence and evidence.sweep,
        "case": case,
        "got": case and evidence and evidence.got,
        "passes": evidence and list(filter(None, map(_short, evidence.passes))),
    }
    return CommentedMap({key: value for key, value in fields.items() if value})


def _short(case: FrozenCase) -> Any:
    """The case on one short line; None if it cannot be."""
    try:
        tensors = {name: short for name, tensor in case.tensors.items() if (short := legible(tensor))}
    except (LookupError, ValueError, TypeError, OverflowError):
        return None
    if len(tensors) < len(case.tensors):
        return None
    case = msgspec.structs.replace(case, tensors=tensors)
    return _in_one_line(case) if len(msgspec.json.encode(case)) <= _LONGEST_CASE else None


def _in_one_line(value: Any) -> Any:
    plain = msgspec.json.decode(msgspec.json.encode(value))
    node = CommentedMap(plain) if isinstance(plain, dict) else CommentedSeq(plain)
    node.fa.set_flow_style()
    return node


def _summary(entry: CommentedMap, result: Result, failure: Failure) -> str:
    evidence = failure.evidence
    lines = [f"{entry['id']} when {entry['when']}"]
    if evidence and evidence.covered:
        lines.append(f"  {cover_text(result, failure.id, evidence.covered, evidence.failing)}")
    if entry["when"] is True and not failure.id.endswith("/missing"):
        held = "Only its evidence limits it" if entry.keys() & {"symptoms", "error", "got"} else "Nothing limits it"
        lines.append(f"  WARNING: nothing sets its failing calls apart, so `when` is true. {held}; narrow it by hand.")
    if failure.case and "case" not in entry:
        lines.append("  It has no short case that fails reliably, so it will not go stale when the fault is fixed.")
    return "\n".join(map(printable, lines))
