"""What a run is asked to do, and the settings in `[tool.opconform]` that fill in the rest."""

import dataclasses
import fnmatch
import importlib.util
import os
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from ...backends.names import file_of, known_names, plain_name
from ...spec.catalogue import Catalogue, SpecSource, UnknownOperatorError, key_of, spec_source
from ...spec.documents import Keys, convert
from ...spec.errors import Place, SpecError, suggest
from ...spec.opsets import OPSETS
from ..drive.naming import Named, named
from .only import Only, named_call, selects

if TYPE_CHECKING:
    from ...spec.model import Spec
    from ..case.narrowing import Narrowing

MAX_JOBS = 4
"""By default. Each worker opens a device context of its own."""

_PATHS = ("baseline", "out", "model")

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[float, Meta(gt=0, le=1e9)]


class UsageError(Exception):
    """The run cannot start, so it has no verdict."""


class Relaxation(Struct, frozen=True, forbid_unknown_fields=True):
    """Looser judging of floats, for one backend and operator."""

    backend: str
    op: str
    reason: str
    factor: Annotated[float, Meta(ge=1, le=1e9)] = 1.0
    ulps: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    flushes_subnormals: list[Literal["float16", "bfloat16", "float32", "float64"]] = []

    def __str__(self) -> str:
        parts = [] if self.factor == 1 else [f"bounds times {self.factor:g}"]
        parts += [f"{self.ulps:g} more ULP"] if self.ulps else []
        parts += [f"{dtype} subnormals flushed" for dtype in self.flushes_subnormals]
        return f"{', '.join(parts)}: {self.reason}"


class _Settings(Struct, forbid_unknown_fields=True):
    backends: list[str] | None = None
    ops: list[str] | None = None
    specs: list[str] | None = None
    seed: int | None = None
    cases: Count | None = None
    jobs: Count | None = None
    strict: bool | None = None
    baseline: str | None = None
    shipped_baselines: bool | None = None
    out: str | None = None
    time: Positive | None = None
    timeout: Positive | None = None
    scheduler: str | None = None
    signatures: Annotated[int, Meta(ge=1)] | None = None
    opset: int | None = None
    model: str | None = None
    extents: dict[str, int | list[int]] | None = None
    relax: list[Relaxation] | None = None
    only: list[Only] | Only | None = None
    typical: list[dict[str, Any]] | None = None


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_JOBS)


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `opconform run`. docs/running.md explains them."""

    backends: Sequence[Any] = ()
    ops: Sequence[str] = ()
    specs: Sequence[SpecSource] = ()
    seed: int = 0
    cases: int = 50
    signatures: int | None = None
    opset: int | None = None
    model: Path | None = None
    extents: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Values for the model's symbolic extents."""
    jobs: int = field(default_factory=_default_jobs)
    strict: bool = False
    baseline: Path | None = None
    shipped_baselines: bool = True
    out: Path | None = None
    time: float | None = None
    timeout: float = 10.0
    sweep: bool = True
    huge: bool = False
    shard: tuple[int, int] | None = None
    scheduler: str | None = None
    data_seed: int = 0
    relax: Sequence[Relaxation] = ()
    only: Sequence[Only] = ()
    root: Path = field(default_factory=Path.cwd)
    """The folder of the settings, from which backends' files are named."""

    def __post_init__(self) -> None:
        if self.strict and not self.backends:
            raise UsageError("--strict needs named backends, so that a lost device cannot pass. Add --backend NAME.")
        if self.cases < 0 or self.jobs < 0 or self.timeout <= 0:
            raise UsageError("cases and jobs cannot be negative, and timeout must be positive")
        if self.signatures is not None and self.signatures < 1:
            raise UsageError("signatures must be at least 1")
        if self.opset is not None and (type(self.opset) is not int or self.opset not in OPSETS):
            raise UsageError(f"opset must be a whole number from {OPSETS[0]} to {OPSETS[-1]}")
        if not all(each and all(type(n) is int and n >= 0 for n in each) for each in self.extents.values()):
            raise UsageError("each of the extents needs one or more whole numbers")
        if self.shard and not 1 <= self.shard[0] <= self.shard[1]:
            raise UsageError("a shard is I/N, with I from 1 to N")

    @classmethod
    def resolve(cls, **given: Any) -> "Options":
        """What is given, and for all that is None or empty, the settings of the nearest pyproject.toml.

        Narrowing and typical calls add to those of the settings.
        """
        settings, given = (
            _read_settings(),
            {name: value for name, value in given.items() if value not in (None, (), [])},
        )
        only = [table.with_its_operator() for table in (*_listed(settings.pop("only", [])), *_narrowing_in(given))]
        calls = [
            *settings.pop("typical", []),
            *(named_call(c, Place("--typical")) for c in _listed(given.pop("typical", []))),
        ]
        values: dict[str, Any] = settings | given | {"only": only}
        for name in ("backends", "ops", "specs"):
            values[name] = _listed(values.get(name, ()))
        values |= {name: Path(values[name]) for name in _PATHS if name in values}
        values["extents"] = {name: _listed(each) for name, each in dict(values.get("extents", ())).items()}
        values["specs"] = [*map(spec_source, values["specs"]), *calls]
        values["relax"] = [
            each if isinstance(each, Relaxation) else convert(each, Relaxation, lambda keys: Place("relax"))
            for each in values.get("relax", ())
        ]
        return cls(**values)

    @property
    def operators(self) -> list[str]:
        """`ops` without the name that selects graphs."""
        return [name for name in self.ops if key_of(name) != "graph"]

    def names_exactly(self, op: str) -> bool:
        return key_of(op) in map(key_of, self.ops)

    def relaxations(self, backend: Named, spec: "Spec") -> list[Relaxation]:
        return [each for each in self.relax if backend.matches(each.backend) and selects(each.op, spec.op, spec.family)]

    def narrowing(self, spec: "Spec", backend: Named | None = None) -> "Narrowing":
        """With no backend, only the tables that are for every backend apply."""
        found = Only().narrowing()
        for each in self.only:
            if selects(each.op, spec.op, spec.family) and (
                backend.matches(each.backend) if backend else each.backend == "*"
            ):
                found &= each.narrowing()
        return found

    def helpers_narrowing(
        self, helpers: Iterable["Spec"], backend: Named | None = None
    ) -> tuple[tuple[str, "Narrowing"], ...]:
        """Of those that are narrowed. A condition for every selected operator holds for a helper if it can."""
        from ..oracle.conditions import fits

        found = []
        for spec in helpers:
            only = self.narrowing(spec, backend)
            only = dataclasses.replace(only, conditions=tuple(text for text in only.conditions if fits(text, spec)))
            found += [(spec.op, only)] if only.excluded(spec) else []
        return tuple(found)

    def check_tables(self, catalogue: Catalogue) -> None:
        """A table may be for a backend or an operator that this run leaves out, but not for none at all."""
        from ..oracle.conditions import Condition

        for table in self.only:
            for text in table.narrowing().conditions:
                for spec in (
                    spec for spec in catalogue.select(self.operators) if selects(table.op, spec.op, spec.family)
                ):
                    Condition(text, spec, Place(f"the condition for {spec.op}"))
        for spec in catalogue.select(self.operators) if self.only else ():
            if not ((only := self.narrowing(spec)).dtypes and only.layouts and only.ranks != ()):
                raise UsageError(f"the options and `only` tables for {spec.op} have no dtype, layout or rank in common")
        tables: list[Relaxation | Only] = [*self.relax, *self.only]
        for each in tables:
            kind = "an `only`" if isinstance(each, Only) else "a `relax`"
            try:
                catalogue.matching([each.op])
            except UnknownOperatorError as error:
                raise UsageError(f"in {kind} table, {error}") from None
            backends = [
                named(backend, self.root) for backend in (*self.backends, *_read_settings().get("backends", ()))
            ]
            if not (any(backend.matches(each.backend) for backend in backends) or self._could_name(each.backend)):
                hint = suggest(each.backend, [*(backend.name for backend in backends), *known_names()], "Correct it.")
                raise UsageError(f"{kind} table has backend = {each.backend!r}, which matches no backend. {hint}")

    def _could_name(self, pattern: str) -> bool:
        """Whether it fits a built-in or installed backend on some device, or a file or module that exists."""
        target = plain_name(pattern).partition("@")[0]
        module = target.rpartition(":")[0] or target
        return bool(
            fnmatch.filter(known_names(), target)
            or file_of(pattern, self.root)
            or (not os.path.isabs(module) and any(path.suffix == ".py" for path in self.root.glob(module or "?")))
            or (":" in target and not module.endswith(".py") and _is_installed(module.partition(".")[0]))
        )


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _narrowing_in(given: dict[str, Any]) -> list[Only]:
    """Take it out of a run's keywords."""
    everywhere: dict[str, Any] = {
        name: _listed(given.pop(name)) for name in ("dtypes", "layouts", "ranks") if name in given
    }
    everywhere |= {name: True for name in ("finite", "non_empty") if given.pop(name, False)}
    tables = [*_listed(given.pop("only", [])), *({"when": text} for text in _listed(given.pop("when", []))), everywhere]
    return [
        each if isinstance(each, Only) else convert(each, Only, lambda keys: Place("only")) for each in tables if each
    ]


def _is_installed(package: str) -> bool:
    return package.isidentifier() and importlib.util.find_spec(package) is not None


def _read_settings() -> dict[str, Any]:
    folder = Path.cwd()
    path = next((p for parent in (folder, *folder.parents) if (p := parent / "pyproject.toml").is_file()), None)
    if path is None:
        return {}
    try:
        text = path.read_text("utf-8-sig")
        table = _in_snake_case(tomllib.loads(text).get("tool", {}).get("opconform", {}))
    except (OSError, ValueError, RecursionError) as error:
        raise SpecError(Place(str(path)), str(error), "Save it as valid TOML, in UTF-8.") from None

    def place(keys: Keys) -> Place:
        name = next((key for key in reversed(keys) if isinstance(key, str)), "")
        found = re.compile(rf"^\W*{re.escape(name).replace('_', '[-_]')}\b", re.MULTILINE).search(
            text, max(text.find("tool.opconform"), 0)
        )
        return Place(str(path), text.count("\n", 0, found.end()) + 1 if found else None)

    settings = convert(table, _Settings, place)
    values = {name: value for name in settings.__struct_fields__ if (value := getattr(settings, name)) is not None}
    values |= {name: path.parent / values[name] for name in _PATHS if name in values}
    values["typical"] = [named_call(each, place(("typical",))) for each in values.get("typical", ())]
    if "specs" in values:
        values["specs"] = [path.parent / name for name in values["specs"]]
    if "backends" in values and path.parent != folder:
        values["backends"] = [os.path.relpath(path.parent / n) if ".py:" in n else n for n in values["backends"]]
    return values | {"root": path.parent}


def _in_snake_case(value: Any) -> Any:
    """Keys may have hyphens, as is usual in this file, or underscores, as in Python."""
    if isinstance(value, dict):
        return {
            key.replace("-", "_"): item if key == "extents" else _in_snake_case(item) for key, item in value.items()
        }
    return list(map(_in_snake_case, value)) if isinstance(value, list) else value
