"""The built-in specs and the user's own, each compiled when it is first needed."""

import fnmatch
import io
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ruamel.yaml import YAML

from .documents import Document
from .errors import Place, SpecError, suggest
from .model_calls import ModelCalls
from .named import NamedCall
from .opsets import OPSETS, version_at
from .templates import BUILT_IN, SUFFIXES, Merged, read

if TYPE_CHECKING:
    from .model import Spec

_GRAPHS = {"graph": BUILT_IN / "_graph.yaml"}
"""The spec of graphs can be looked up, but is not among the operators."""


class UnknownOperatorError(LookupError):
    """A name or pattern selects no operator."""


@dataclass(frozen=True, eq=False)
class Definition:
    """A spec in memory: the fields of a spec file, and a function of NumPy arrays as its reference."""

    fields: Mapping[str, Any]
    reference: Callable[..., Any] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets lambdas and closures too."""
        import cloudpickle

        return _unpickled, (cloudpickle.dumps((dict(self.fields), self.reference)),)

    def document(self) -> Document:
        yaml, label = YAML(typ="safe", pure=True), f"<the definition of {self.fields.get('op')}>"
        yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
        yaml.dump({"family": "own", **self.fields}, text := io.BytesIO())
        return Document(Path(label), label, text.getvalue())


def _unpickled(data: bytes) -> Definition:
    return Definition(*pickle.loads(data))


SpecSource: TypeAlias = Path | Definition | NamedCall | ModelCalls
"""A folder of specs, one file, a spec in memory, a further typical call for one of them, or a model's calls."""


def spec_source(given: str | SpecSource) -> SpecSource:
    return given if isinstance(given, Definition | NamedCall | ModelCalls) else Path(given).absolute()


def key_of(name: str) -> str:
    """Names match whatever their case and underscores."""
    return name.replace("_", "").lower()


def _spec_files(folder: Path) -> Iterator[Path]:
    for path in [folder] if folder.is_file() else sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("_") and not hidden:
            yield path


class Catalogue:
    """It has every operator, as that stands at `opset`, or else at the first opset that has it."""

    def __init__(self, sources: Iterable[str | SpecSource] = (), opset: int | None = None) -> None:
        self.opset = opset
        self._paths = {key_of(path.stem): path for path in _spec_files(BUILT_IN)}
        self._families = {key: path.parent.name for key, path in self._paths.items()}
        self._specs: dict[str, Spec] = {}
        self._replaced: set[str] = set()
        """The built-in operators for which the user has a spec of the same name."""
        self._sources = given = dict.fromkeys(map(spec_source, sources))
        self._at_opsets = {opset: self}
        self._calls = [source for source in given if isinstance(source, NamedCall)]
        self.model = next((source for source in given if isinstance(source, ModelCalls)), None)
        self.own = [spec.op for source in given if isinstance(source, Path | Definition) for spec in self._add(source)]
        """The user's operators."""
        for call in self._calls:
            if call.op not in self:
                raise SpecError(call.place, f"unknown operator `{call.op}`", str(self._unknown(call.op)))
        for op in self.own:
            self._check_operators(self[op])

    def at(self, opset: int | None) -> "Catalogue":
        """The same specs at another opset."""
        if opset not in self._at_opsets:
            self._at_opsets.setdefault(opset, Catalogue(self._sources, opset))._at_opsets = self._at_opsets
        return self._at_opsets[opset]

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self._paths or key_of(name) in _GRAPHS

    def __getitem__(self, name: str) -> "Spec":
        key = key_of(name)
        if key not in self._specs:
            if key not in self:
                raise self._unknown(name)
            spec = self._compile(read(self._paths.get(key) or _GRAPHS[key]))
            laws = tuple(law for law in spec.laws if key_of(law.op) not in self._replaced)
            self._specs.setdefault(key, replace(spec, laws=laws))
        return self._specs[key]

    def __iter__(self) -> Iterator[str]:
        """Every operator's name in snake case, which is what a built-in one's file is called."""
        return (self._specs[key].method if key in self._specs else path.stem for key, path in self._paths.items())

    def select(self, patterns: Sequence[str] = ()) -> list["Spec"]:
        """The operators that any of the names, families or globs selects; with none, all that the opset has."""
        specs = [self[key] for key in self.matching(patterns)]
        kept = [spec for spec in specs if spec.exists_at(self.opset)]
        for spec in specs:
            if spec not in kept and (not kept or key_of(spec.op) in map(key_of, patterns)):
                raise UnknownOperatorError(f"opset {self.opset} has no {spec.op}; it came with {spec.fields.since}")
        return kept

    def summaries(self, patterns: Sequence[str] = ()) -> list[tuple[str, str, str]]:
        """Each selected operator's name, family and summary. With no opset, nothing is compiled."""
        keys = [key_of(spec.op) for spec in self.select(patterns)] if self.opset else self.matching(patterns)
        return list(map(self._summary, keys))

    def family(self, name: str) -> list["Spec"]:
        return [self[key] for key, family in self._families.items() if family == name]

    def _summary(self, key: str) -> tuple[str, str, str]:
        if spec := self._specs.get(key):
            return spec.op, spec.family, spec.fields.summary
        data = read(self._paths[key]).data
        return data["op"], self._families[key], data.get("summary", "")

    def matching(self, patterns: Sequence[str]) -> list[str]:
        """The keys of the selected operators, with nothing read."""
        chosen: set[str] = set()
        for pattern in patterns or ["*"]:
            glob = key_of(pattern)
            found = [key for key, family in self._families.items() if key_of(family) == glob]
            found = [glob] if glob in self._paths else found or fnmatch.filter(self._paths, glob)
            if not found:
                raise self._unknown(pattern)
            chosen.update(found)
        return sorted(chosen, key=lambda key: (self._families[key], key))

    def _unknown(self, name: str) -> UnknownOperatorError:
        if key_of(name) in _GRAPHS:
            return UnknownOperatorError("`graph` is no operator: it selects graphs for `run`, but not for a model")
        names = [*(self._summary(key)[0] for key in self._paths), *self._families.values()]
        hint = suggest(name, names, "`opconform list` shows them all.")
        return UnknownOperatorError(f"no operator or family matches {name!r}. {hint}")

    def _add(self, source: Path | Definition) -> Iterator["Spec"]:
        if isinstance(source, Definition):
            specs = {Path(f"<definition {len(self._paths)}>"): self._compile(source.document(), source.reference)}
        elif not (specs := {path: self._compile(read(path)) for path in _spec_files(source)}):
            cause = "holds no spec" if source.exists() else "does not exist"
            raise SpecError(Place(str(source)), cause, "Name a folder of .yaml files.")
        for path, spec in specs.items():
            key = key_of(spec.op)
            if key in self._paths and self._paths[key].is_relative_to(BUILT_IN):
                self._replaced.add(key)
                del self._paths[key]
            if self._paths.setdefault(key, path) != path:
                cause = f"{spec.op} is already defined, in {self._paths[key]}"
                raise SpecError(spec.place(("op",)), cause, "Give the operator another name.")
            self._families[key], self._specs[key] = spec.family, spec
            yield spec

    def _check_operators(self, spec: "Spec") -> None:
        for expression in spec.expressions:
            for name in sorted(expression.operators):
                if name not in self:
                    raise SpecError(expression.place(), f"unknown operator `{name}`", str(self._unknown(name)))

    def _compile(self, document: Document, reference: Callable[..., Any] | None = None) -> "Spec":
        from .compiler import Compiler

        since = document.data.get("since") if isinstance(document.data, dict) else None
        opset = version_at(self.opset, since if isinstance(since, int) else OPSETS[0])
        merged = Merged(document, opset)
        calls = [call for call in self._calls if key_of(call.op) == key_of(str(merged.data.get("op")))]
        return Compiler(merged, opset, reference, calls).compile()
