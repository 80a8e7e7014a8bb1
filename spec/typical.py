"""Compiles a spec's `typical` calls. Each is the spec's own draws, with some of them replaced."""

import dataclasses
import keyword
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .errors import Place, SpecError, suggest
from .expressions import Scope, compile_expression, text_of
from .functions import DRAWS
from .model import Attribute, Drawn, Input, Temporary, Typical, in_order

_MAX_SIZES = 64


def compile_typical(
    name: str, written: Mapping[str, Any], draws: Iterable[Drawn], scope: Scope, place: Callable[[], Place]
) -> Typical:
    """`scope` holds the names that the spec's own draws can use."""
    own = {item.name: item for item in draws}
    sizes = {key: _values(key, value, scope, own, place) for key, value in written.items() if key not in own}
    given = {key: value for key, value in written.items() if key in own}
    if not sizes:
        given = {key: _with_sizes(own[key], value, sizes) for key, value in given.items()}
    scope = dataclasses.replace(scope, names=[*scope.names, *sizes], context=DRAWS)

    def replaced(item: Drawn, value: Any) -> Drawn:
        return dataclasses.replace(item, draw=compile_expression(value, scope, place, f"{name} {item.name}"))

    items = own | {key: replaced(own[key], _expression(own[key], value)) for key, value in given.items()}
    for unused in sizes.keys() - {used for key in given for used in items[key].draw.names}:
        cause = f"`{unused}` is no input, attribute or draw, and no other part of `{name}` uses it as a size"
        raise SpecError(place(), cause, suggest(unused, own))
    for item in _unsettled(own, items, given):
        if isinstance(item, Attribute) and not item.required:
            items[item.name] = replaced(item, repr(item.default))
        elif isinstance(item, Input) and item.optional:
            items[item.name] = replaced(item, "None")
        else:
            raise SpecError(place(), f"`{name}` must give `{item.name}` too", "It depends on what is replaced.")
    needed = _sources([key for key, item in items.items() if not isinstance(item, Temporary)], items)
    return Typical(name, sizes, in_order([item for key, item in items.items() if key in needed]), scope.guarded, place)


def _values(key: str, value: Any, scope: Scope, own: Iterable[str], place: Callable[[], Place]) -> tuple[int, ...]:
    values = value if isinstance(value, list) else [value]
    if key == "T":
        raise SpecError(place(), "a typical call runs in each dtype", "Leave `T` out, or narrow the run with --dtype.")
    if key in scope.names or key in scope.lets or not key.isidentifier() or keyword.iskeyword(key):
        raise SpecError(place(), f"`{key}` cannot name a size", "Choose another name.")
    if not 0 < len(values) <= _MAX_SIZES or not all(type(each) is int and 0 < each < 2**32 for each in values):
        hint = suggest(key, own, f"A size is a positive whole number, or a list of up to {_MAX_SIZES}.")
        raise SpecError(place(), f"`{key}` is no input, attribute or draw, and {text_of(value)} is no size", hint)
    return tuple(values)


def _is_tensor(item: Drawn) -> bool:
    return isinstance(item, Input) and not item.host


def _with_sizes(item: Drawn, value: Any, sizes: dict[str, tuple[int, ...]]) -> Any:
    """A shape of plain numbers, with a size in place of each. Equal extents share one, and so stay equal."""
    if not (_is_tensor(item) and isinstance(value, list)):
        return value
    extents = [each for each in value if type(each) is int and 1 < each < 2**32]
    sizes |= {f"size_{each}": (each,) for each in extents}
    return [f"size_{each}" if each in extents else _with_sizes(item, each, sizes) for each in value]


def _expression(item: Drawn, value: Any) -> Any:
    """A list is a tensor's shape even if the spec draws its values, and a word is a string attribute's value."""
    if isinstance(item, Input) and item.drawn_whole and not item.host and isinstance(value, list):
        return f"[data(shape) for shape in {text_of(value)}]" if item.variadic else f"data({text_of(value)})"
    if isinstance(item, Attribute) and item.type == "strings" and isinstance(value, list):
        return repr(value)
    if isinstance(item, Attribute) and item.type == "string" and str(value).replace("_", "").isalnum():
        return repr(str(value))
    return value


def _sources(names: Iterable[str], items: Mapping[str, Drawn]) -> set[str]:
    """These names, and all that their draws depend on."""
    found, pending = set[str](), list(names)
    while pending:
        if (name := pending.pop()) in items and name not in found:
            found.add(name)
            pending += items[name].draw.names
    return found


def _unsettled(own: Mapping[str, Drawn], items: Mapping[str, Drawn], given: Iterable[str]) -> list[Drawn]:
    """The inputs and attributes whose draws would no longer fit the call.

    A replaced input ignores the draws that it was made from, so nothing else may be made from those.
    """
    kept = _sources(given, items)
    settings = {name: item for name, item in items.items() if not isinstance(item, Input)}
    replaced = [own[name] for name in given if not isinstance(own[name], Temporary)]
    ignored = (
        _sources([name for item in replaced if isinstance(item, Input) for name in item.draw.names], settings) - kept
    )
    rest = [item for name, item in own.items() if name not in kept and not isinstance(item, Temporary)]
    return [item for item in rest if ignored & _sources([item.name], settings | {item.name: item})]
