"""The distinct faults in the shipped baselines, and the kind of each."""

import functools
import re
import signal
from collections.abc import Iterator
from dataclasses import dataclass

from opconform.conformance.judge.verdict import FATAL
from opconform.conformance.triage.baseline import SHIPPED, BaselineFields, EntryFields, FindingKind
from opconform.spec.catalogue import Catalogue
from opconform.spec.documents import Document, convert
from opconform.spec.model import CHECKS

CATALOGUE = Catalogue()
COUNTED: tuple[FindingKind, ...] = ("wrong", "crash")
_OF_INVALID_CALLS = ("unchanged-after-error", "in-place-required")
_SMALL_ERROR = 0.05
"""An entry whose stated errors are all below this describes inaccuracy."""


@dataclass(frozen=True)
class Fault:
    """The entries of one library that share a proof, or have none and share an id."""

    entries: list[EntryFields]
    kind: FindingKind

    @property
    def needs_a_graph(self) -> bool:
        """Whether it shows only in a graph or with constants."""
        return all(entry.id.startswith("graph/") or _demands_constants(str(entry.when)) for entry in self.entries)


@dataclass(frozen=True)
class Library:
    name: str
    versions: dict[str, list[str]]
    faults: list[Fault]


def libraries() -> list[str]:
    return sorted({path.parent.name for path in SHIPPED.glob("*/*.yaml")})


def shipped(library: str) -> Iterator[tuple[dict[str, list[str]], EntryFields]]:
    for path in sorted((SHIPPED / library).glob("*.yaml")):
        document = Document(path)
        fields = convert(document.data, BaselineFields, document.place)
        yield from ((fields.versions, entry) for entry in fields.known or ())


@functools.cache
def findings() -> list[Library]:
    """A proof that stands in several libraries counts for the first."""
    found: list[Library] = []
    proofs: set[str] = set()
    for name in libraries():
        groups: dict[str, list[EntryFields]] = {}
        versions: dict[str, list[str]] = {}
        for stated, entry in shipped(name):
            versions |= stated
            groups.setdefault(entry.proof or entry.id, []).append(entry)
        faults = [Fault(each, "repeat" if each[0].proof in proofs else kind_of(each)) for each in groups.values()]
        proofs.update(each[0].proof for each in groups.values() if each[0].proof)
        found.append(Library(name, versions, faults))
    return found


def kind_of(entries: list[EntryFields]) -> FindingKind:
    """The kind that one of a fault's entries states; or else the one that their checks and their proof show."""
    if stated := next((entry.kind for entry in entries if entry.kind), None):
        return stated
    ending = entries[0].raises
    if all(_check(entry) in ("missing", "unsupported") for entry in entries):
        return "missing"
    if any(map(_is_of_an_invalid_call, entries)):
        return "unchecked"
    if ending == "hang" or ending in signal.Signals.__members__:
        return "crash"
    if ending or all(_check(entry) in ("accepts-valid", "signature") for entry in entries):
        return "refused"
    if all(_check(entry) in FATAL for entry in entries):
        return "crash"
    if all(_is_our_demand(entry, entry.symptoms) for entry in entries):
        return "ours"
    if all(_has_only_small_errors(entry) and _is_our_demand(entry, ["inexact"]) for entry in entries):
        return "accuracy"
    return "wrong"


def _op(entry: EntryFields) -> str:
    return entry.id.partition("/")[0]


def _check(entry: EntryFields) -> str:
    return entry.id.partition("/")[2]


def _is_of_an_invalid_call(entry: EntryFields) -> bool:
    """Whether it names a clause, of any opset: what is neither a built-in check nor a law is one."""
    if _check(entry) in _OF_INVALID_CALLS:
        return True
    return _op(entry) in CATALOGUE and _check(entry) not in (*CHECKS, *CATALOGUE[_op(entry)].fields.laws)


def _is_our_demand(entry: EntryFields, symptoms: list[str]) -> bool:
    return _op(entry) in CATALOGUE and bool(CATALOGUE[_op(entry)].ours(_check(entry), symptoms))


def _has_only_small_errors(entry: EntryFields) -> bool:
    sizes = [size for measure, size in entry.error.items() if measure in ("absolute", "relative")]
    return not entry.symptoms and bool(sizes) and max(sizes) < _SMALL_ERROR


def _demands_constants(when: str) -> bool:
    return bool(re.search(r"(?<!not )(?<!not in )\bconstants\b", when))
