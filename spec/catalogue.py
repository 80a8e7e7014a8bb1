"""The built-in specs and the user's own, each compiled when it is first needed."""

import fnmatch
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import Place, SpecError, suggest
from .templates import BUILT_IN, SUFFIXES, Merged, read

if TYPE_CHECKING:
    from .model import Spec


class UnknownOperatorError(LookupError):
    """A name or pattern selects no operator."""


def key_of(name: str) -> str:
    """Names match whatever their case and underscores."""
    return name.replace("_", "").lower()


def _spec_files(folder: Path) -> Iterator[Path]:
    for path in [folder] if folder.is_file() else sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("_") and not hidden:
            yield path


class Catalogue:
    def __init__(self, folders: Iterable[str | Path] = ()) -> None:
        self.folders = tuple(dict.fromkeys(Path(folder).absolute() for folder in folders))
        self._paths = {key_of(path.stem): path for path in _spec_files(BUILT_IN)}
        self._families = {key: path.parent.name for key, path in self._paths.items()}
        self._specs: dict[str, Spec] = {}
        self.own = [spec.op for folder in self.folders for spec in self._add(folder)]
        """The user's operators."""
        for op in self.own:
            self._check_operators(self[op])

    def __contains__(self, name: str) -> bool:
        return key_of(name) in self._paths

    def __getitem__(self, name: str) -> "Spec":
        key = key_of(name)
        if key not in self._specs:
            if key not in self._paths:
                raise self._unknown(name)
            self._specs[key] = _compile(self._paths[key])
        return self._specs[key]

    def __iter__(self) -> Iterator[str]:
        """Every operator's name in snake case, which is what a built-in one's file is called."""
        return (self._specs[key].method if key in self._specs else path.stem for key, path in self._paths.items())

    def select(self, patterns: Sequence[str] = ()) -> list["Spec"]:
        """The operators that any of the names, families or globs selects; with none, all."""
        return [self[key] for key in self._matching(patterns)]

    def summaries(self, patterns: Sequence[str] = ()) -> list[tuple[str, str, str]]:
        """Each selected operator's name, family and summary, with nothing compiled."""
        documents = {key: read(self._paths[key]).data for key in self._matching(patterns)}
        return [(data["op"], self._families[key], data.get("summary", "")) for key, data in documents.items()]

    def family(self, name: str) -> list["Spec"]:
        return [self[key] for key, family in self._families.items() if family == name]

    def _matching(self, patterns: Sequence[str]) -> list[str]:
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
        names = [*(str(read(path).data["op"]) for path in self._paths.values()), *self._families.values()]
        hint = suggest(name, names, "`opconform list` shows them all.")
        return UnknownOperatorError(f"no operator or family matches {name!r}. {hint}")

    def _add(self, folder: Path) -> Iterator["Spec"]:
        paths = list(_spec_files(folder))
        if not paths:
            cause = "holds no spec" if folder.exists() else "does not exist"
            raise SpecError(Place(str(folder)), cause, "Name a folder of .yaml files.")
        for path in paths:
            spec = _compile(path)
            key = key_of(spec.op)
            if self._paths.setdefault(key, path) != path:
                cause = f"{spec.op} is already defined, in {self._paths[key]}"
                raise SpecError(spec.place(("op",)), cause, "Give the operator another name.")
            self._families[key], self._specs[key] = spec.family, spec
            yield spec

    def _check_operators(self, spec: "Spec") -> None:
        for name, expression in spec.operators.items():
            if name not in self:
                raise SpecError(expression.place(), f"unknown operator `{name}`", str(self._unknown(name)))


def _compile(path: Path) -> "Spec":
    from .compiler import Compiler

    return Compiler(Merged(read(path))).compile()
