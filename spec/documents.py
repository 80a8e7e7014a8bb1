"""Reading a YAML file within limits, and finding the line of anything in it."""

import re
import typing
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec
from ruamel.yaml import YAML, events, nodes
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from .errors import Place, SpecError, suggest

MAX_BYTES = 4 << 20
MAX_DEPTH = 40
MAX_NODES = 200_000
"""Values in one file, with every alias expanded."""

Keys: TypeAlias = tuple[str | int, ...]
Model = TypeVar("Model")

_SYNTAX_HINTS = {
    "duplicate key": "Remove or rename one of the two.",
    "constructor": "Remove the tag: only plain YAML values are read.",
}
_QUOTE = "Check the indentation, and quote a value that starts with [, {, * or a quote, or holds a colon."


class Document:
    """The plain data of one YAML file."""

    def __init__(self, path: Path, label: str | None = None, source: bytes | None = None) -> None:
        """With a `source`, the file need not exist."""
        self.path = path
        self.label = label or str(path)
        self._source = self._read() if source is None else source
        try:
            self._check_limits()
            self.data: Any = YAML(typ="safe").load(self._source)
        except MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except (YAMLError, ValueError, TypeError, AssertionError) as error:
            cause = str(error).partition("\n")[0]
            raise SpecError(Place(self.label), cause, "Save it as plain YAML 1.2, in UTF-8.") from None

    def place(self, keys: Keys) -> Place:
        """The line of the value at `keys`, or of the nearest value around it."""
        node, line = self._root, 0
        for key in keys:
            if isinstance(node, nodes.MappingNode):
                entry = next((pair for pair in node.value if pair[0].value == str(key)), None)
                if entry is None:
                    break
                line, node = entry[0].start_mark.line, entry[1]
            elif isinstance(node, nodes.SequenceNode) and isinstance(key, int) and key < len(node.value):
                node = node.value[key]
                line = node.start_mark.line
        return Place(self.label, line + 1)

    @cached_property
    def _root(self) -> Any:
        return YAML(typ="safe").compose(self._source)

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise SpecError(Place(self.label), f"cannot be read: {error.strerror}", "Check the path.") from None
        if len(source) > MAX_BYTES:
            raise SpecError(Place(self.label), f"is larger than {MAX_BYTES >> 20} MiB", "Split it.")
        return source

    def _check_limits(self) -> None:
        """Measure nesting and alias expansion on the event stream, before anything is built."""
        total = 0
        opened: list[tuple[str | None, int]] = []
        sizes: dict[str | None, int] = {}
        for event in YAML(typ="safe").parse(self._source):
            total += sizes.get(event.anchor, 1) if isinstance(event, events.AliasEvent) else 1
            if isinstance(event, events.CollectionStartEvent):
                opened.append((event.anchor, total))
                sizes[event.anchor] = MAX_NODES  # An alias inside its own anchor never ends.
            elif isinstance(event, events.CollectionEndEvent):
                anchor, start = opened.pop()
                sizes[anchor] = total - start
            if len(opened) > MAX_DEPTH or total > MAX_NODES:
                limit = f"{MAX_NODES:,} values" if total > MAX_NODES else f"{MAX_DEPTH} levels of nesting"
                place = Place(self.label, event.start_mark.line + 1)
                raise SpecError(place, f"has more than {limit}, aliases expanded", "Simplify or split it.")

    def _syntax_error(self, error: MarkedYAMLError) -> SpecError:
        line = (error.problem_mark or error.context_mark).line
        place = Place(self.label, line + 1)
        if re.match(rb"[ -]*\t", b"".join(self._source.splitlines()[line : line + 1])):
            return SpecError(place, "a tab is used for indentation", "Indent with spaces.")
        cause = str(error.problem).partition(" with value")[0]
        return SpecError(place, cause, next((hint for k, hint in _SYNTAX_HINTS.items() if k in cause), _QUOTE))


def convert(data: Any, model: type[Model], place: Callable[[Keys], Place], keys: Keys = ()) -> Model:
    """Validate plain data against a model; a fault is reported at the innermost value that has it."""
    try:
        return msgspec.convert(data, model)
    except msgspec.ValidationError as error:
        cause = str(error).partition(" - at ")[0]
    for key, part, part_model in _parts(data, model, place, keys):
        convert(part, part_model, place, (*keys, key))
    where = ".".join(map(str, keys)) or "the file"
    if typing.get_origin(model) is typing.Literal:
        raise SpecError(
            place(keys), f"{where} cannot be {data!r}", suggest(str(data), map(str, typing.get_args(model)))
        )
    hint = "Add it." if "missing" in cause else "Give a value of that kind; quotes make it text."
    raise SpecError(place(keys), f"{where}: {cause[0].lower()}{cause[1:]}", hint)


def _parts(data: Any, model: Any, place: Callable[[Keys], Place], keys: Keys) -> Iterator[tuple[Any, Any, Any]]:
    """The values directly inside `data`, each with the model that it must fit."""
    origin, arguments = typing.get_origin(model), typing.get_args(model)
    if origin is list and isinstance(data, list):
        yield from ((index, item, arguments[0]) for index, item in enumerate(data))
    elif origin is dict and isinstance(data, dict):
        yield from ((key, item, arguments[1]) for key, item in data.items())
    elif isinstance(model, msgspec.StructMeta) and isinstance(data, dict):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(typing.cast(Any, model))}
        for key, item in data.items():
            if key not in fields:
                raise SpecError(place((*keys, key)), f"unknown field {key!r}", suggest(str(key), fields))
            yield key, item, fields[key]
    elif origin not in (list, dict, typing.Literal):
        for option in arguments:
            yield from _parts(data, option, place, keys)
