"""The tables with which a user narrows a run or names calls, and their forms on the command line."""

import ast
import fnmatch
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...spec.catalogue import key_of
from ...spec.dtypes import GROUPS
from ...spec.errors import Place, SpecError, suggest
from ...spec.named import NamedCall

if TYPE_CHECKING:
    from ..case.narrowing import Narrowing

_PREFIXED = re.compile(r"\s*([\w*?]+)\s*:(.*)", re.DOTALL)


def selects(pattern: str, op: str, family: str) -> bool:
    """Whether a name, a family or a glob stands for the operator."""
    return fnmatch.fnmatchcase(key_of(op), key_of(pattern)) or key_of(pattern) == key_of(family)


class Only(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What some operators are confined to. A call must be inside every table that applies."""

    op: str = "*"
    backend: str = "*"
    dtypes: Annotated[list[str], Meta(min_length=1)] | None = None
    layouts: Annotated[list[str], Meta(min_length=1)] | None = None
    ranks: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(min_length=1)] | None = None
    finite: bool = False
    non_empty: bool = False
    when: str | None = None

    def with_its_operator(self) -> "Only":
        """A condition may begin `OP:`."""
        match = _PREFIXED.fullmatch(self.when or "")
        return replace(self, op=match[1], when=match[2]) if match and self.op in ("*", match[1]) else self

    def narrowing(self) -> "Narrowing":
        from ..case.narrowing import Narrowing

        every, layouts = Narrowing(), _names(self.layouts)
        dtypes = [member for name in _names(self.dtypes) for member in GROUPS.get(name, [name])]
        for given, known, noun in ((dtypes, every.dtypes, "dtype"), (layouts, every.layouts, "layout")):
            for name in set(given) - set(known):
                raise SpecError(Place("narrowing"), f"there is no {noun} {name!r}", suggest(name, known))
        return every & Narrowing(
            tuple(dtypes or every.dtypes),
            tuple(layouts or every.layouts),
            tuple(sorted(set(self.ranks))) if self.ranks else None,
            self.finite,
            self.non_empty,
            (" ".join(self.when.split()),) if self.when else (),
        )


def _names(given: list[str] | None) -> list[str]:
    return [name.strip() for item in given or () for name in item.split(",")]


def named_call(given: str | Mapping[str, Any], place: Place) -> NamedCall:
    """From `OP: name=value, ...`, or from a table of `op` and the same names."""
    hint = 'Write it like "OP: A=[2048, 4096], B=[4096, 64]".'
    if not isinstance(given, str):
        if not isinstance(given, Mapping) or not isinstance(given.get("op"), str):
            raise SpecError(place, "a typical call needs `op`, the name of its operator", hint)
        return NamedCall(given["op"], {key: _listed(value) for key, value in given.items() if key != "op"}, place)
    try:
        op, arguments = given.split(":", 1)
        call = ast.parse(f"call({arguments})", mode="eval").body
    except (ValueError, SyntaxError, RecursionError):
        call = None
    if not isinstance(call, ast.Call) or call.args or not all(each.arg for each in call.keywords):
        raise SpecError(place, f"{given!r} is not a call", hint)
    return NamedCall(op.strip(), {str(each.arg): _value(each.value) for each in call.keywords}, place)


def _listed(value: Any) -> Any:
    return list(map(_listed, value)) if isinstance(value, list | tuple) else value


def _value(node: ast.expr) -> Any:
    """As a spec file would hold it: lists and numbers as they are, all else as the text of an expression."""
    if isinstance(node, ast.List | ast.Tuple):
        return list(map(_value, node.elts))
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else ast.unparse(node)
