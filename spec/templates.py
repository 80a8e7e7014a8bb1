"""A spec file's data, merged with the templates that it extends."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from .documents import Document, Keys
from .errors import Place, SpecError, suggest
from .opsets import defaults_in, differences

BUILT_IN = Path(__file__).parent / "ops"
SUFFIXES = (".yaml", ".yml")
MAX_DEPTH = 8

_EXTENDS = re.compile(r"\s*([\w-]+)\s*(?:\(([\w\s,]*)\))?\s*")
_WORD = re.compile(r"""(?<![\w."'])[A-Za-z_]\w*(?![\w"'])""")
_PROSE = {"summary", "source", "note"}


def read(path: Path) -> Document:
    return _built_in(path) if path.is_relative_to(BUILT_IN) else Document(path)


@cache
def _built_in(path: Path) -> Document:
    """It goes by its short name, which is the same on every machine."""
    return Document(path, path.relative_to(BUILT_IN).as_posix())


@cache
def _built_in_templates() -> list[Path]:
    return list(BUILT_IN.glob("*/_*"))


class Merged:
    """`data` holds the fields of the file and its templates; `place` finds the file that gave each."""

    def __init__(
        self, document: Document, opset: int | None = None, names: list[str] | None = None, depth: int = 0
    ) -> None:
        """With no `opset`, the fields are as they are written."""
        self.document = document
        if not isinstance(document.data, dict):
            raise SpecError(document.place(()), "a spec is a mapping of fields", "Start it with `op: Name`.")
        own = dict(document.data)
        self._renamed: dict[str, str] = {}
        if names is not None:
            self._renamed = self._parameters(own.pop("parameters", []), names)
            own = _rename(own, self._renamed)
        self._own, opsets = own, own.pop("opsets", {})
        self._parent = self._template(own["extends"], opset, depth) if "extends" in own else None
        inherited = dict(self._parent.data) if self._parent else {}
        if self._parent and self._parent.is_built_in and not self.is_built_in:
            inherited.pop("typical", None)  # They know nothing of the names and the limits that a user's spec adds.
        self.data: dict[str, Any] = _merge(inherited, own) if self._parent else own
        self._differences = dict(differences(document, opsets, opset)) if opset else {}
        self.defaults: dict[str, Any] = dict(self._parent.defaults) if self._parent else {}
        """The attributes and inputs of every version, each with what it is when left out."""
        for fields in (*opsets.values(), self.data) if opset and (opsets or self.defaults) else ():
            self.defaults |= defaults_in(fields)
        for fields in self._differences.values():
            lacks = [*self.data.get("lacks", ()), *fields.get("lacks", ())]
            self.data = _merge(self.data, fields | {"lacks": lacks})

    @property
    def is_built_in(self) -> bool:
        return self.document.path.is_relative_to(BUILT_IN)

    def place(self, keys: Keys) -> Place:
        deepest = max(_depth(self._own, keys), _depth(self._parent.data, keys) if self._parent else 0, 1)
        if later := [name for name, fields in self._differences.items() if _depth(fields, keys) >= deepest]:
            keys = ("opsets", later[-1], *keys)
        elif self._parent and _depth(self._parent.data, keys) > _depth(self._own, keys):
            return self._parent.place(keys)
        written = {new: old for old, new in self._renamed.items()}
        return self.document.place(tuple(written.get(key, key) if isinstance(key, str) else key for key in keys))

    def _parameters(self, parameters: Any, names: list[str]) -> dict[str, str]:
        if not isinstance(parameters, list) or len(names) not in (0, len(parameters)):
            cause = f"the template takes the names {parameters}, and was given {names}"
            raise SpecError(self.document.place(("parameters",)), cause, "Give one name for each, or none.")
        return dict(zip(map(str, parameters), names, strict=False))

    def _template(self, extends: Any, opset: int | None, depth: int) -> "Merged":
        match = _EXTENDS.fullmatch(str(extends))
        if match is None or depth >= MAX_DEPTH:
            cause = f"cannot extend `{extends}`" + (": templates nest too deeply" if match else "")
            raise SpecError(self.document.place(("extends",)), cause, "Write it like `extends: unary(X, Y)`.")
        paths = [*_built_in_templates(), *self.document.path.parent.glob("_*")]
        known = {path.stem[1:]: path for path in paths if path.suffix in SUFFIXES}
        if match[1] not in known:
            place = self.document.place(("extends",))
            raise SpecError(place, f"there is no template `{match[1]}`", suggest(match[1], known))
        path, names = known[match[1]], re.findall(r"\w+", match[2] or "")
        follows_onnx = self.is_built_in or not path.is_relative_to(BUILT_IN)
        return Merged(read(path), opset if follows_onnx else None, names, depth + 1)


def _rename(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(k, k): v if k in _PROSE else _rename(v, names) for k, v in value.items()}
    if isinstance(value, list):
        return [_rename(item, names) for item in value]
    return _WORD.sub(lambda word: names.get(word[0], word[0]), value) if isinstance(value, str) else value


def _merge(base: Any, own: Any) -> Any:
    """Mappings merge key by key, the template's keys first; null removes a key; all else replaces."""
    if not (isinstance(base, dict) and isinstance(own, dict)):
        return own
    merged = {key: _merge(base.get(key), own[key]) if key in own else base[key] for key in {**base, **own}}
    return {key: value for key, value in merged.items() if value is not None}


def _depth(data: Any, keys: Keys) -> int:
    """How many of `keys` lead somewhere in `data`."""
    if keys and isinstance(data, dict) and keys[0] in data:
        return 1 + _depth(data[keys[0]], keys[1:])
    return 0
