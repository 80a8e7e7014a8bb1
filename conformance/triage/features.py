"""The things that a baseline's condition may say about a call, as expressions, plainest first."""

import contextlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from ...reports.frozen import FrozenCase
from ...spec.dtypes import DTYPES
from ...spec.errors import Place, SpecError
from ...spec.expressions import Scope, compile_expression
from ...spec.model import Attribute, Input, Spec
from ..case.case import Case, each
from ..case.codec import freeze, freeze_tensor, thaw_tensor
from ..case.layouts import LAYOUTS

_SPECIAL = (
    "isnan({0})",
    "{0} == inf",
    "{0} == -inf",
    "isinf({0})",
    "~isfinite({0})",
    "({0} == 0) & signbit({0})",
    "({0} != 0) & (abs({0}) < tiny({0}.dtype))",
)
_OF_FLOATS = ("abs({0} - trunc({0})) == 0.5", "{0} != trunc({0})")
_OF_NUMBERS = ("{0} == 0", "{0} != 0", "{0} < 0", "{0} > 0", "{0} == lowest({0}.dtype)", "{0} == highest({0}.dtype)")
_WIDTHS = (2, 4, 8, 16, 32, 64)


class Elements(NamedTuple):
    inputs: tuple[str, ...]
    expression: str
    """Of an array `{0}`."""


class Feature(NamedTuple):
    text: str
    kind: Literal["flag", "name", "choice", "count", "magnitude"]
    """A flag is true or not. The last three are numbers, and of a choice, the very value may matter."""
    shrinks: bool = False
    """Whether shrinking takes it to its simplest value, unless the fault needs another."""
    elements: Elements | None = None
    """For a feature of the data, what it looks for or measures in each element."""


def features(spec: Spec) -> Iterator[Feature]:
    for item in spec.inputs:
        if len(item.dtypes) > 1:
            yield Feature(f"{item.name}[0].dtype" if item.variadic else f"{item.name}.dtype", "name", True)
    for attr in spec.attrs:
        yield from (feature._replace(shrinks=True) for feature in _of_attribute(attr))
    flags = ["in_place", "not in_place", "len(layouts) > 0", *(f'"{layout}" in layouts' for layout in LAYOUTS[1:])]
    flags += ["static", "len(constants) > 0", *(f'"{item.name}" in constants' for item in spec.inputs)]
    flags += [f"{item.name} is {word}None" for item in spec.inputs if item.optional for word in ("", "not ")]
    floats = tuple(item for item in spec.inputs if any(DTYPES[name].is_float for name in item.dtypes))
    flags += [text for text, _ in _of_any(spec.inputs, "{0}.size == 0")]
    yield from (Feature(text, "flag", True) for text in flags)
    for items, tests in ((floats, (*_SPECIAL, *_OF_FLOATS)), (spec.inputs, _OF_NUMBERS)):
        for test in tests:
            for text, names in _of_any(items, f"any({test})"):
                yield Feature(text, "flag", test in _SPECIAL, Elements(names, test))
    for item in spec.inputs:
        yield from _of_shape(item, spec)
    plain = [item for item in spec.inputs if not (item.variadic or item.optional)]
    if len(plain) > 1:
        yield Feature(f"{plain[0].name}.shape != {plain[1].name}.shape", "flag")
    for name in (item.name for item in plain):
        yield Feature(f"max(magnitude({name}), initial=0)", "magnitude", False, Elements((name,), "magnitude({0})"))


@np.errstate(all="ignore")
def without_elements(case: Case, elements: Elements) -> FrozenCase:
    """A case of one call, with plain numbers in place of these elements."""
    frozen, scope = freeze(case), Scope(["v"], guarded=False)
    among = compile_expression(elements.expression.format("v"), scope, lambda: Place("a condition")).evaluate
    for item, operand in zip(case.spec.inputs, frozen.calls[0].inputs, strict=True):
        for name in each(operand) if item.name in elements.inputs else ():
            array = thaw_tensor(frozen.tensors[name])
            with contextlib.suppress(SpecError):
                for plain in (1, 0):
                    array = np.where(among({"v": array}), np.array(plain, array.dtype), array)
            frozen.tensors[name] = freeze_tensor(array, frozen.tensors[name].layout)
    return frozen


def _of_attribute(attr: Attribute) -> Iterator[Feature]:
    if attr.default is None and not attr.required:
        yield from (Feature(f"{attr.name} is {word}None", "flag") for word in ("", "not "))
    if attr.type == "tensor":
        yield from (Feature(f"{attr.name}.dtype", "name"), Feature(f"{attr.name}.size", "count"))
    elif attr.type == "strings":
        yield Feature(f"len({attr.name})", "choice")
        yield from (Feature(f"{attr.name}[{place}]", "name") for place in (0, -1))
    elif attr.type in ("ints", "floats"):
        tests = ("v > 1", "v != 0", "v < 0")
        yield from (Feature(f"any({test} for v in {attr.name} or [])", "flag") for test in tests)
        yield Feature(f"len({attr.name})", "choice")
    else:
        yield Feature(attr.name, "name" if attr.type == "string" else "choice")
        if attr.type != "string":
            yield Feature(f"{attr.name} < 0", "flag")
        if attr.default is not None and attr.type != "string":
            yield Feature(f"{attr.name} != {attr.default!r}", "flag")


def _of_any(items: tuple[Input, ...], test: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The test of each input, then of any of them, each with the inputs that it reads."""
    for item in items:
        text = f"any({test.format('v')} for v in {item.name})" if item.variadic else test.format(item.name)
        yield text, (item.name,)
    if len(items) > 1:
        names = ", ".join(f"*{item.name}" if item.variadic else item.name for item in items)
        present = " if v is not None" if any(item.optional for item in items) else ""
        yield f"any({test.format('v')} for v in [{names}]{present})", tuple(item.name for item in items)


def _of_shape(item: Input, spec: Spec) -> Iterator[Feature]:
    name = item.name
    if item.variadic:
        yield Feature(f"len({name})", "choice", True)
        yield Feature(f"sum(v.size for v in {name})", "count")
        name += "[0]"
    yield Feature(f"{name}.size", "count", True)
    yield Feature(f"{name}.ndim", "choice")
    axes = [-1, 0, -2, 1, *(attr.name for attr in spec.attrs if attr.type == "int" and "axis" in attr.name)]
    yield from (Feature(f"{name}.shape[{axis}]", "count") for axis in axes)
    for extent in (f"{name}.size", f"{name}.shape[-1]"):
        yield from (Feature(f"{extent} % {width} {sign} 0", "flag") for width in _WIDTHS for sign in ("!=", "=="))
