"""A spec at one opset: its fields, with what `opsets` says differs there."""

import re
from collections.abc import Iterator
from typing import Any

from .documents import Document
from .errors import SpecError

OPSETS = range(13, 30)
USUAL_OPSET = 23

_RANGE = re.compile(r"(before|from) (\d{1,3})")


def version_at(opset: int | None, since: int) -> int:
    """With no opset, the usual one, or the newest for an operator that came later."""
    if opset is None:
        return USUAL_OPSET if since <= USUAL_OPSET else OPSETS[-1]
    return max(opset, since)


def differences(document: Document, listed: Any, opset: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """The entries of `opsets` that hold at this one. Each overrides those before it."""
    if not isinstance(listed, dict):
        raise SpecError(document.place(("opsets",)), "`opsets` is a mapping", "Start an entry like `before 18:`.")
    holding = []
    for key, fields in listed.items():
        match = _RANGE.fullmatch(str(key))
        if not (match and isinstance(fields, dict)) or fields.keys() & {"op", "since", "extends", "opsets"}:
            hint = "Write `before 18:` or `from 25:`, and under it the fields that differ."
            raise SpecError(document.place(("opsets", str(key))), f"`{key}` is no entry of `opsets`", hint)
        number = int(match[2])
        if opset < number if match[1] == "before" else opset >= number:
            holding.append((-number if match[1] == "before" else number, key))
    return ((key, listed[key]) for _, key in sorted(holding))


def defaults_in(fields: dict[str, Any]) -> dict[str, Any]:
    """The attributes and inputs that some fields of a spec name, each with what it is when left out."""
    sections = (fields.get(name) for name in ("inputs", "attrs"))
    items = (pair for section in sections if isinstance(section, dict) for pair in section.items())
    return {name: item.get("default") for name, item in items if isinstance(item, dict)}


def without_calls_of(data: dict[str, Any], absent: set[str], lacks: frozenset[str]) -> dict[str, Any]:
    """The fields, less the examples and the parts of typical calls that need what this version does not have."""
    clauses = [None, *data.get("errors", ())]
    examples = [
        example
        for example in data.get("examples", ())
        if not (absent & example.keys() or lacks & _words(example)) and example.get("error") in clauses
    ]
    own = {*defaults_in(data), *data.get("draw", ())}
    typical = {}
    for name, call in data.get("typical", {}).items():
        kept = {key: value for key, value in call.items() if key not in absent}
        used = _words([value for key, value in kept.items() if key in own])
        typical[name] = {key: value for key, value in kept.items() if key in own or key in used or kept == call}
    return data | {"examples": examples, "typical": typical}


def _words(value: Any) -> set[str]:
    return set(re.findall(r"\w+", str(value)))
