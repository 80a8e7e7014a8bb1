"""Known failures: the user's baseline file, and those that ship for the built-in backends."""

import fnmatch
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from ... import backends
from ...reports.evidence import OF_FORM, OF_VALUES, Allowance, Measure, Typical, excess
from ...reports.frozen import FrozenCase
from ...reports.record import StaleEntry
from ...spec.catalogue import Catalogue, key_of
from ...spec.documents import Document, convert
from ...spec.errors import Place, SpecError, suggest
from ...spec.expressions import Env, text_of
from ...spec.model import Spec
from ...spec.opsets import OPSETS
from ..case.case import Case
from ..drive.capabilities import Capabilities
from ..drive.naming import Named
from ..judge.verdict import Violation
from ..oracle.conditions import Condition, call_of

SHIPPED = Path(backends.__file__).parent / "baselines"
_SAME_KERNELS = {"onnxruntime.unoptimised": "onnxruntime"}
"""The first has the shipped baselines of the second."""
_OF_ANY_CALL = frozenset({"crash", "hang", "unsupported", "signature"})

FindingKind: TypeAlias = Literal[
    "wrong", "crash", "refused", "unchecked", "accuracy", "flushing", "ours", "symbolic", "missing", "repeat"
]


class EntryFields(Struct, forbid_unknown_fields=True, kw_only=True):
    id: str
    also: list[str] = []
    """Further checks that the same fault breaks."""
    backend: str
    """A name, or a glob of names."""
    device: str | None = None
    """The device that the backend must report, or a glob. Default: the file's."""
    opset: int | None = None
    """The one at which it was written. It applies at any, but can go stale only there."""
    reason: str
    when: str | bool
    symptoms: list[str] = []
    """The ways in which it goes wrong by any amount."""
    error: dict[Measure, Annotated[float, Meta(ge=0)]] = {}
    """The size of its other errors. Four times this is a new failure."""
    typical: Typical = {}
    """Of the swept cases that fail."""
    fails: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The share that fails, of the swept cases that `when` covers."""
    sweep: str | None = None
    """A digest of the sweep in which those shares were measured. In any other, they do not count."""
    case: FrozenCase | None = None
    """The smallest case that fails. The entry is stale once this passes."""
    got: float | str | None = None
    """The first wrong element that `case` gives."""
    passes: list[FrozenCase] = []
    """Cases that `when` covers, and that must go on passing."""
    proof: str = ""
    """For readers: a few lines, using only the faulty library, that fail. opconform never runs them."""
    raises: str = ""
    """How `proof` ends, if not with its own assertion."""
    kind: FindingKind | None = None
    """For readers: what sort of fault it is, where the other fields would suggest another. It changes no verdict."""


class BaselineFields(Struct, forbid_unknown_fields=True, kw_only=True):
    """A baseline of known failures."""

    format: Literal[1] = 1
    versions: dict[str, list[str]] = {}
    """If given, the file applies only to backends that report one of these versions of each library."""
    device: str = "*"
    """For entries that name none."""
    known: list[EntryFields] | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    op: str
    check: str
    when: str
    fields: EntryFields
    place: Place
    can_go_stale: bool = False
    """A shipped entry, or one for several backends, may well hold elsewhere."""

    @property
    def allowance(self) -> Allowance:
        return Allowance(self.fields.symptoms, self.fields.error)

    def stale(self, why: str) -> StaleEntry:
        message = f"{why}. Delete the entry at {self.place}, or let `opconform baseline` do it."
        return StaleEntry(id=self.fields.id, backend=self.fields.backend, when=self.when, message=message)


class _File:
    def __init__(self, path: Path, shipped: bool) -> None:
        document = Document(path, path.name if shipped else None)
        self.fields = convert(document.data or {}, BaselineFields, document.place)
        self.folder = None if shipped else path.absolute().parent
        self.entries = []
        for index, entry in enumerate(self.fields.known or ()):
            op, _, check = entry.id.partition("/")
            place = Place(document.label) if shipped else document.place(("known", index))
            for symptom in entry.symptoms:
                if symptom not in (known := [*OF_VALUES, *OF_FORM]) and not symptom.startswith(("raises ", "loses ")):
                    raise SpecError(place, f"there is no symptom {symptom!r}", suggest(symptom, known))
            self.entries.append(Entry(op, check, text_of(entry.when), entry, place))

    def entries_for(self, backend: Named, info: Capabilities, opset: int | None) -> list[Entry]:
        def is_for_this_alone(fields: EntryFields) -> bool:
            return bool(self.folder) and fields.opset == opset and backend.is_named_by(fields.backend, self.folder)

        return [
            replace(entry, can_go_stale=is_for_this_alone(entry.fields))
            for entry in self.entries
            if applies(self.fields.versions, info.versions)
            and backend.matches(entry.fields.backend, self.folder)
            and _is_device(info.device, self.fields.device if entry.fields.device is None else entry.fields.device)
        ]


def _is_device(device: str, pattern: str) -> bool:
    return device == pattern or fnmatch.fnmatchcase(device.lower(), pattern.lower())


def applies(wanted: dict[str, list[str]], versions: dict[str, str]) -> bool:
    """Whether each library has one of the wanted versions, such as 2.13 for 2.13.0+cpu."""
    return all(
        any(f"{versions.get(library, '').partition('+')[0]}.".startswith(f"{prefix}.") for prefix in prefixes)
        for library, prefixes in wanted.items()
    )


class Baseline:
    def __init__(self, path: Path | None, catalogue: Catalogue, shipped: bool = True) -> None:
        self._catalogue, self._shipped = catalogue, shipped
        self._own = [_File(path, shipped=False)] if path else []
        self._by_backend: dict[str, list[Entry]] = {}

    def unfounded(self) -> list[StaleEntry]:
        """The user's entries that name no existing clause. This also refuses a condition that cannot compile."""
        stale = []
        for entry in (entry for file in self._own for entry in file.entries):
            if entry.op not in self._catalogue:
                stale.append(entry.stale(f"there is no operator {entry.op}"))
                continue
            versions = (self._catalogue.at(opset)[entry.op] for opset in (self._catalogue.opset, *OPSETS))
            if spec := next((spec for spec in versions if entry.check in spec.checks), None):
                Matcher(spec, [entry])
            else:
                hint = suggest(entry.check, self._catalogue[entry.op].checks)
                stale.append(entry.stale(f"there is no such clause ({hint})"))
        return stale

    def entries_for(
        self, backend: Named, info: Capabilities, op: str, lossy: bool = False, opset: int | None = None
    ) -> tuple[Entry, ...]:
        """With `lossy`, the operator carries the backend's round-trip failure, whichever one an entry names."""
        if backend.name not in self._by_backend:
            kernels = _SAME_KERNELS.get(backend.name, backend.name)
            library, owner = kernels.partition("@")[0] if self._shipped else None, replace(backend, name=kernels)
            shipped = [_File(path, True) for path in sorted(SHIPPED.glob("*/*.yaml")) if path.parent.name == library]
            self._by_backend[backend.name] = [
                entry
                for file in (*self._own, *shipped)
                for entry in file.entries_for(backend if file.folder else owner, info, opset)
                if file.folder or entry.op not in self._catalogue.own
            ]
        return tuple(
            entry
            for entry in self._by_backend[backend.name]
            if (key_of(entry.op) == key_of(op) or (lossy and entry.check == "round-trip"))
            and entry.check in self._catalogue.at(opset)[op].checks
        )


def calls_under(case: Case, check: str) -> list[Env]:
    """The case's calls of its own operator that could fail a check."""
    spec, steps = case.spec, [step for step in case.steps if step.spec is case.spec]
    if check in (law.slug for law in spec.laws):
        steps = steps[:1] if any(step.law == check for step in case.steps) else []
    elif check == "unchanged-after-error":
        steps = [step for step in steps if step.clause]
    elif check == "in-place-required" or check in spec.fields.errors:
        steps = [step for step in steps if step.clause and step.clause.slug == check]
    elif check not in _OF_ANY_CALL:
        steps = [step for step in steps if not step.clause]
    return list(map(call_of, steps))


class Matcher:
    """Finds the entries that cover a case, by their numbers."""

    def __init__(self, spec: Spec, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._conditions = [Condition(entry.when, spec, entry.place) for entry in entries]

    def covering(self, case: Case) -> list[int]:
        """Whether it fails or not."""
        pairs = enumerate(zip(self._entries, self._conditions, strict=True))
        return [number for number, (entry, covers) in pairs if any(map(covers, calls_under(case, entry.check)))]

    def find(self, case: Case, violation: Violation) -> int | None:
        """A case can show two faults at once, so several entries may share its symptoms."""
        allowances = self._allowances(case, violation)
        if excess(violation.symptoms, list(allowances.values())):
            return None
        symptoms = list(violation.symptoms.items())[-1:]
        return next((n for n, each in allowances.items() if all(each.admits(*pair) for pair in symptoms)), None)

    def outgrown(self, case: Case, violation: Violation) -> str:
        """Why a violation is new although an entry's condition covers its call; empty if none does."""
        allowances = self._allowances(case, violation)
        why = allowances and excess(violation.symptoms, list(allowances.values()))
        return f"{why} ({self._entries[min(allowances)].place})" if why else ""

    def _allowances(self, case: Case, violation: Violation) -> dict[int, Allowance]:
        step = case.own_step(violation.step)
        return {
            number: entry.allowance
            for number, entry in enumerate(self._entries)
            if violation.check in (entry.check, *entry.fields.also)
            and (step is None or self._conditions[number](call_of(step)))
        }
