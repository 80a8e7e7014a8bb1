"""A draft is one call before it joins a case."""

from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct

from ...spec.dtypes import DTYPES
from ...spec.expressions import Env
from ...spec.model import Input, Spec
from ..case.case import Value, each

Form: TypeAlias = Literal["target", "other"] | None
"""What is passed as `out`."""


class Draft(Struct):
    spec: Spec
    env: Env
    """The arrays of its inputs and its attributes, as expressions see them."""
    out: Form = None
    omitted: set[str] = set()
    """Attributes that are at their default and left out."""
    values: dict[tuple[str, int], Value] = {}
    """By an input's name and a place in its list. One value at two places is one handle passed twice."""
    altered: bool = False
    """Whether it may have stopped being valid."""
    constants: set[str] = set()
    """The inputs that a backend with `compile` gets as constants."""
    static: bool = False

    def values_of(self, item: Input) -> list[Value]:
        """An input's values. An array that is no value yet becomes one that is given as data."""
        name, values = item.name, []
        for index, array in enumerate(each(self.env[name])):
            if (value := self.values.get((name, index))) is None:
                value = self.values[name, index] = Value(name, array, array, host=item.host)
            values.append(value)
        return values

    def put(self, item: Input, index: int, value: Value) -> None:
        """Pass this value at one place."""
        arrays = each(self.env.get(item.name))
        self.env[item.name] = [*arrays[:index], value.array, *arrays[index + 1 :]] if item.variadic else value.array
        self.values[item.name, index] = value

    def replace(self, name: str, new: Any) -> None:
        """Give an input other arrays, or an attribute another setting. A place that is left alone keeps its value."""
        kept = [index for index, (a, b) in enumerate(zip(each(self.env[name]), each(new), strict=False)) if a is b]
        self.values = {place: value for place, value in self.values.items() if place[0] != name or place[1] in kept}
        self.env[name] = new
        self.omitted.discard(name)


def as_input(item: Input, result: Any, dtype: str | None = None) -> Any:
    """An expression's result as the array or arrays of an input."""
    if result is None:
        return None
    if dtype is None and not isinstance(result, np.ndarray) and not item.variadic:
        dtype = item.dtypes[0]
    kind = DTYPES[dtype].numpy if dtype else None
    return [np.asarray(part, kind) for part in result] if item.variadic else np.asarray(result, kind)
