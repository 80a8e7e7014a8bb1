"""The things that a baseline's condition may say about a call, as expressions, plainest first."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...spec.dtypes import FLOATS
from ...spec.model import Attribute, Input, Spec
from ..cases.layouts import LAYOUTS

_OF_FLOATS = (
    "any(isnan({0}))",
    "any({0} == inf)",
    "any({0} == -inf)",
    "any(isinf({0}))",
    "not all(isfinite({0}))",
    "any(({0} == 0) & signbit({0}))",
    "any(({0} != 0) & (abs({0}) < tiny({0}.dtype)))",
    "any(abs({0} - trunc({0})) == 0.5)",
    "any({0} != trunc({0}))",
)
_OF_NUMBERS = (
    "any({0} == 0)",
    "any({0} < 0)",
    "any({0} > 0)",
    "any({0} == lowest({0}.dtype))",
    "any({0} == highest({0}.dtype))",
    "not distinct({0})",
)
_WIDTHS = (2, 4, 8, 16, 32, 64)


class Feature(NamedTuple):
    text: str
    kind: Literal["flag", "name", "choice", "count", "magnitude"]
    """A flag is true or not. The last three are numbers, and of a choice, the very value may matter."""


def features(spec: Spec) -> Iterator[Feature]:
    for item in spec.inputs:
        if len(item.dtypes) > 1:
            yield Feature(f"{item.name}[0].dtype" if item.variadic else f"{item.name}.dtype", "name")
    for attr in spec.attrs:
        yield from _of_attribute(attr)
    flags = ["in_place", "not in_place", "len(layouts) > 0", *(f'"{layout}" in layouts' for layout in LAYOUTS[1:])]
    flags += [f"{item.name} is {word}None" for item in spec.inputs if item.optional for word in ("", "not ")]
    flags += [*_of_any(spec.inputs, "{0}.size == 0"), *_of_data(spec)]
    yield from (Feature(text, "flag") for text in flags)
    for item in spec.inputs:
        yield from _of_shape(item, spec)
    plain = [item for item in spec.inputs if not (item.variadic or item.optional)]
    if len(plain) > 1:
        yield Feature(f"{plain[0].name}.shape != {plain[1].name}.shape", "flag")
    yield from (Feature(f"max(magnitude({item.name}), initial=0)", "magnitude") for item in plain)


def _of_attribute(attr: Attribute) -> Iterator[Feature]:
    if attr.default is None and not attr.required:
        yield from (Feature(f"{attr.name} is {word}None", "flag") for word in ("", "not "))
    if attr.type in ("ints", "floats"):
        tests = ("v > 1", "v != 0", "v < 0")
        yield from (Feature(f"any({test} for v in {attr.name} or [])", "flag") for test in tests)
        yield Feature(f"len({attr.name})", "choice")
    else:
        yield Feature(attr.name, "name" if attr.type == "string" else "choice")
        if attr.default is not None and attr.type != "string":
            yield Feature(f"{attr.name} != {attr.default!r}", "flag")


def _of_data(spec: Spec) -> Iterator[str]:
    floats = tuple(item for item in spec.inputs if set(item.dtypes) & set(FLOATS))
    for test in _OF_FLOATS:
        yield from _of_any(floats, test)
    for test in _OF_NUMBERS:
        yield from _of_any(spec.inputs, test)


def _of_any(items: tuple[Input, ...], test: str) -> Iterator[str]:
    """The test of each input, then of any of them."""
    for item in items:
        yield f"any({test.format('v')} for v in {item.name})" if item.variadic else test.format(item.name)
    if len(items) > 1:
        names = ", ".join("*" * item.variadic + item.name for item in items)
        present = " if v is not None" if any(item.optional for item in items) else ""
        yield f"any({test.format('v')} for v in [{names}]{present})"


def _of_shape(item: Input, spec: Spec) -> Iterator[Feature]:
    name = item.name
    if item.variadic:
        yield Feature(f"len({name})", "choice")
        yield Feature(f"sum(v.size for v in {name})", "count")
        name += "[0]"
    yield Feature(f"{name}.size", "count")
    yield Feature(f"{name}.ndim", "choice")
    axes = [-1, 0, -2, 1, *(attr.name for attr in spec.attrs if attr.type == "int" and "axis" in attr.name)]
    yield from (Feature(f"{name}.shape[{axis}]", "count") for axis in axes)
    for extent in (f"{name}.size", f"{name}.shape[-1]"):
        yield from (Feature(f"{extent} % {width} {sign} 0", "flag") for width in _WIDTHS for sign in ("!=", "=="))
