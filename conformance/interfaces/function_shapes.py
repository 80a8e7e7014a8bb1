"""The inputs and sizes that `check_function` is given, checked, and as the expressions of a spec."""

import ast
import keyword
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from ...spec.errors import Place, suggest
from ...spec.expressions import Scope, compile_expression
from ...spec.functions import CONSTANTS

Values: TypeAlias = range | list[int]
ANY_EXTENT = range(1, 65_604)
"""A little past 65,535, where a grid's axis ends. A kernel of one block for each row cannot take any length."""

_KEYS = ("shape", "dtype", "within", "distinct", "skip", "layouts")
_TAKEN = {"T", "r", "eps", "t", "out", "count", "in_place", "layouts", "error", "after", "opset", "fine", "coarse"}
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Name, ast.Constant, ast.Load, ast.USub)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Pow)


class Names:
    """Gives each thing a name in the spec that nothing else has, as near to the user's as can be."""

    def __init__(self) -> None:
        self._taken = {*_TAKEN, *CONSTANTS, *keyword.kwlist}

    def fresh(self, wanted: str) -> str:
        name = re.sub(r"\W|^(?=\d)", "_", wanted, flags=re.ASCII) or "_"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name


@dataclass
class Size:
    name: str
    """In the spec."""
    values: Values = ANY_EXTENT
    is_list: bool = False
    """Whether it stands for any number of axes."""

    @property
    def draw(self) -> str:
        values = self.values
        if self.is_list:
            return "extents(max=3, empty=False)"
        if isinstance(values, list):
            return f"one_of({', '.join(map(str, values))})"
        if values.step == 1:
            return f"extent(min={values[0]}, max={values[-1]})"
        return f"{values[0]} + {values.step} * (extent(min=1, max={len(values)}) - 1)"

    def near(self, wanted: int) -> int:
        """The allowed value that is nearest below, or else the least."""
        values = self.values
        if isinstance(values, list):
            return max((value for value in values if value <= wanted), default=values[0])
        return values[min(max((wanted - values[0]) // values.step, 0), len(values) - 1)]

    def near_text(self, wanted: str) -> str:
        """The same as an expression, for a range."""
        values = self.values
        assert isinstance(values, range)
        return (
            f"{values[0]} + (clamp({wanted}, {values[0]}, {values[-1]}) - {values[0]}) // {values.step} * {values.step}"
        )


class Shapes:
    """ValueError or TypeError for anything that the user has got wrong."""

    def __init__(self, inputs: Mapping[str, Any], sizes: Mapping[str, Any], names: Names) -> None:
        if not isinstance(inputs, Mapping) or not inputs:
            raise TypeError('`inputs` maps each argument\'s name to its shape, as in {"x": "rows d"}')
        self._names, self.sizes = names, dict[str, Size]()
        self.names = {name: names.fresh(str(name)) for name in inputs}
        self.inputs = {self.names[name]: self._input(name, given) for name, given in inputs.items()}
        """The fields of each, by its name in the spec."""
        for name, values in sizes.items():
            self.size(name, "sizes").values = _values(name, values)

    def size(self, name: str, where: str) -> Size:
        if name not in self.sizes or self.sizes[name].is_list:
            hint = suggest(str(name), self.sizes) if self.sizes else ""
            raise ValueError(f"`{where}` names {name!r}, which is no extent in any shape. {hint}")
        return self.sizes[name]

    def places(self, names: Iterable[str], where: str) -> list[int]:
        """Of inputs, by the user's names."""
        listed = [names] if isinstance(names, str) else list(names)
        for name in (name for name in listed if name not in self.names):
            raise ValueError(f"`{where}` names {name!r}, which is no input. {suggest(str(name), self.names)}")
        return [list(self.names).index(name) for name in dict.fromkeys(listed)]

    def shape_at(self, name: str, values: Mapping[str, Any]) -> list[int]:
        """Of an input, with these values for the sizes. Both go by their names in the spec."""
        shape = compile_expression(self.inputs[name]["shape"], Scope(values), lambda: Place(f"the shape of {name}"))
        return list(shape.evaluate(dict(values)))

    def _input(self, name: str, given: Any) -> dict[str, Any]:
        fields = {"shape": given} if isinstance(given, str) else dict(given) if isinstance(given, Mapping) else {}
        if not isinstance(fields.get("shape"), str):
            raise TypeError(f'the input {name!r} needs a shape such as "b s d", alone or as "shape" in a dict')
        for key in fields.keys() - _KEYS:
            raise ValueError(f"the input {name!r} has the unknown key {key!r}. {suggest(str(key), _KEYS)}")
        fields["shape"] = f"[{', '.join(self._axis(name, word) for word in _words(fields['shape']))}]"
        if "dtype" in fields:
            fields["dtype"] = dtype_name(fields["dtype"])
        if "layouts" in fields:
            fields["layouts"] = [fields["layouts"]] if isinstance(fields["layouts"], str) else list(fields["layouts"])
        if "within" in fields:
            if not isinstance(fields["within"], Sequence) or len(fields["within"]) != 2:
                raise ValueError(f"`within` of {name!r} needs its least and its greatest value")
            ends = (self._formula(name, end) if isinstance(end, str) else repr(end) for end in fields["within"])
            fields["within"] = f"[{', '.join(ends)}]"
        return fields

    def _axis(self, name: str, word: str) -> str:
        if word == "..." or re.fullmatch(r"\*[^\W\d]\w*", word):
            if word not in self.sizes:
                self.sizes[word] = Size(self._names.fresh(word.strip("*.") or "batch"), is_list=True)
            return f"*{self.sizes[word].name}"
        return self._formula(name, word.rpartition("=")[2])

    def _formula(self, name: str, text: str) -> str:
        def renamed(match: re.Match[str]) -> str:
            if match[0] not in self.sizes:
                self.sizes[match[0]] = Size(self._names.fresh(match[0]))
            return self.sizes[match[0]].name

        formula = _NAME.sub(renamed, re.sub(r"/+", "//", text.strip()))
        try:
            parts = list(ast.walk(ast.parse(formula, mode="eval").body))
        except SyntaxError:
            parts = []
        whole = all(type(part.value) is int for part in parts if isinstance(part, ast.Constant))
        if not (parts and whole and all(isinstance(part, _ARITHMETIC + _OPERATORS) for part in parts)):
            hint = 'Write names, whole numbers and arithmetic on them, with spaces between axes: "b h*g s d".'
            raise ValueError(f"the input {name!r} has {text!r}, which is no extent. {hint}")
        return formula


def _words(shape: str) -> list[str]:
    """Spaces on both sides of an operator part no axes."""
    return re.sub(r"\s+([-+*/%]+)\s+", r"\1", shape).split()


def _values(name: str, given: Any) -> Values:
    if isinstance(given, range) and len(given) > 8:
        values: Values = given if given.step > 0 else given[::-1]
    else:
        listed = list(given) if isinstance(given, Iterable) else [given]
        if not all(hasattr(value, "__index__") for value in listed):
            raise TypeError(f"the size {name!r} must be a whole number, a list of them or a range")
        values = sorted(set(map(int, listed)))
    if not values or values[0] < 0 or (isinstance(values, list) and len(values) > 128):
        raise ValueError(f"the size {name!r} needs a range or 1 to 128 values, none of them negative")
    return values


def dtype_name(dtype: Any) -> str:
    """Of a name, or of a dtype of torch or NumPy."""
    return dtype.__name__ if isinstance(dtype, type) else str(dtype).removeprefix("torch.")
