"""Known failures: the user's baseline file, and those that ship for the built-in backends."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from .. import backends
from ..reports.frozen import FrozenCase
from ..reports.record import BackendInfo, StaleEntry
from ..spec.catalogue import Catalogue, key_of
from ..spec.documents import Document, convert
from ..spec.errors import Place, SpecError, suggest
from ..spec.expressions import compile_expression, text_of
from ..spec.model import Spec
from .cases.case import Case, Step
from .checks.verdict import Violation
from .options import matches

SHIPPED = Path(backends.__file__).parent / "baselines"


class EntryFields(Struct, forbid_unknown_fields=True, kw_only=True):
    id: str
    backend: str
    """A name, or a glob of names."""
    reason: str
    when: str | bool
    case: FrozenCase | None = None
    """The smallest case that fails. The entry is stale once this passes."""
    proof: str = ""
    """For readers: a few lines, using only the faulty library, that fail. opconform never runs them."""
    raises: str = ""
    """How `proof` ends, if not with its own assertion."""


class BaselineFields(Struct, forbid_unknown_fields=True, kw_only=True):
    """A baseline of known failures."""

    format: Literal[1] = 1
    versions: dict[str, list[str]] = {}
    """If given, the file applies only to backends that report one of these versions of each library."""
    known: list[EntryFields] | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    op: str
    check: str
    backend: str
    reason: str
    when: str
    case: FrozenCase | None
    place: Place
    shipped: bool

    def can_go_stale(self, backend: str) -> bool:
        """A shipped entry, or one for several backends, may well hold elsewhere."""
        return not self.shipped and self.backend == backend

    def stale(self, backend: str | None, why: str | None = None) -> StaleEntry:
        why = why or ("the operator is implemented now" if self.check == "missing" else "its case passes now")
        message = f"{why}. Delete the entry at {self.place}, or let `opconform baseline` do it."
        return StaleEntry(id=f"{self.op}/{self.check}", backend=backend, when=self.when, message=message)


class _File:
    def __init__(self, path: Path, shipped: bool) -> None:
        document = Document(path, path.name if shipped else None)
        fields = convert(document.data or {}, BaselineFields, document.place)
        self.versions = fields.versions
        self.entries = []
        for index, entry in enumerate(fields.known or ()):
            op, _, check = entry.id.partition("/")
            place = Place(document.label) if shipped else document.place(("known", index))
            when = text_of(entry.when)
            self.entries.append(Entry(op, check, entry.backend, entry.reason, when, entry.case, place, shipped))


def applies(wanted: dict[str, list[str]], versions: dict[str, str]) -> bool:
    """Whether each library has one of the wanted versions, such as 2.13 for 2.13.0+cpu."""
    return all(
        any(f"{versions.get(library, '').partition('+')[0]}.".startswith(f"{prefix}.") for prefix in prefixes)
        for library, prefixes in wanted.items()
    )


class Baseline:
    def __init__(self, path: Path | None, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._own = _File(path, shipped=False) if path else None
        self._shipped: dict[str, list[_File]] = {}

    def unfounded(self) -> list[StaleEntry]:
        """The user's entries that name no existing clause. This also refuses a condition that cannot compile."""
        stale = []
        for entry in self._own.entries if self._own else ():
            if entry.op not in self._catalogue:
                stale.append(entry.stale(entry.backend, f"there is no operator {entry.op}"))
            elif entry.check not in (names := self._catalogue[entry.op].checks):
                stale.append(entry.stale(entry.backend, f"there is no such clause ({suggest(entry.check, names)})"))
            else:
                Matcher(self._catalogue[entry.op], [entry])
        return stale

    def entries_for(self, info: BackendInfo, op: str) -> tuple[Entry, ...]:
        library = info.name.partition("@")[0]
        if library not in self._shipped:
            paths = [path for path in sorted(SHIPPED.glob("*/*.yaml")) if path.parent.name == library]
            self._shipped[library] = [_File(path, shipped=True) for path in paths]
        return tuple(
            entry
            for file in (*filter(None, [self._own]), *self._shipped[library])
            if applies(file.versions, info.versions)
            for entry in file.entries
            if key_of(entry.op) == key_of(op)
            and matches(info.name, entry.backend)
            and entry.check in self._catalogue[op].checks
        )


class Matcher:
    """Finds the entry that covers a violation."""

    def __init__(self, spec: Spec, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._conditions = [
            compile_expression(entry.when, spec.scope, partial(Place, *entry.place)) for entry in entries
        ]

    def find(self, case: Case, violation: Violation) -> int | None:
        step = case.own_step(violation.step)
        numbers = (number for number, entry in enumerate(self._entries) if entry.check == violation.check)
        return next((number for number in numbers if step is None or self.covers(number, step)), None)

    def covers(self, number: int, step: Step) -> bool:
        """A condition that cannot be evaluated for a call does not cover it."""
        try:
            with np.errstate(all="ignore"):
                env = step.env | {"in_place": step.out is not None, "layouts": step.layouts}
                return bool(self._conditions[number].evaluate(env))
        except (SpecError, ValueError):
            return False
