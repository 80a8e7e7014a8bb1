"""Brings a baseline file up to date with a run, keeping what people wrote in it."""

import io
from pathlib import Path
from typing import Any

import msgspec
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from ..reports.escaping import printable
from ..reports.record import Failure, Run
from ..reports.store import write_atomically
from ..spec.documents import Document, convert
from .baseline import BaselineFields

_EMPTY = "# Known failures. Give each a reason, and keep `when` as narrow as the fault.\nformat: 1\n"


def update_baseline(path: Path, run: Run, reason: str | None = None) -> tuple[int, int]:
    """Add an entry for each new failure and remove the stale ones. Returns how many of each."""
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
    present = {_identity(entry["id"], entry["backend"], entry["when"]) for entry in entries}
    before = len(entries)
    for result in run.results:
        for failure in result.failures:
            identity = _identity(failure.id, result.backend, failure.condition or True)
            if failure.known is None and identity not in present:
                present.add(identity)
                entries.fa.set_block_style()
                entries.append(_entry(result.backend, failure, reason))
    stream = io.StringIO()
    yaml.dump(root, stream)
    write_atomically(path, stream.getvalue())
    return len(entries) - before, removed


def _identity(id_: str, backend: str | None, when: Any) -> tuple[str, str | None, str]:
    return id_, backend, str(when).strip()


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


def _entry(backend: str, failure: Failure, reason: str | None) -> CommentedMap:
    entry = CommentedMap(id=failure.id, backend=backend, when=failure.condition or True)
    entry["reason"] = reason or printable(failure.message)
    if failure.case and failure.repeats:
        entry["case"] = case = CommentedMap(msgspec.to_builtins(failure.case))
        case.fa.set_flow_style()
    return entry
