"""Functions for specs whose operator names the axes of its operands in an equation, as `ij,jk->ik` does.

A term is a list of labels, each a letter or `...`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from .budget import TooCostlyError
from .dtypes import Array

_ELLIPSIS = "..."
_TERM = r"[A-Za-z]*(\.\.\.[A-Za-z]*)?"
_EQUATION = re.compile(rf"{_TERM}(,{_TERM})*(->{_TERM})?")
_LABEL = re.compile(r"[A-Za-z]|\.\.\.")
_MOST = 1024
"""Characters in an equation, and labels in its terms."""


def _check_length(length: int) -> None:
    if length > _MOST:
        raise TooCostlyError(f"an equation is longer than {_MOST:,}")


def input_terms(equation: str) -> list[list[str]] | None:
    """The term of each operand, or None if the text is no equation. Spaces mean nothing."""
    _check_length(len(equation))
    text = equation.replace(" ", "")
    return [_LABEL.findall(term) for term in text.partition("->")[0].split(",")] if _EQUATION.fullmatch(text) else None


def output_term(equation: str) -> list[str]:
    """What follows the arrow. With none: any ellipsis, then the letters that occur once, in ASCII order."""
    _check_length(len(equation))
    left, arrow, right = equation.replace(" ", "").partition("->")
    if arrow:
        return _LABEL.findall(right)
    return sorted(label for label in set(_LABEL.findall(left)) if label == _ELLIPSIS or left.count(label) == 1)


def label_shapes(label: str, terms: Sequence[Sequence[str]], operands: Sequence[Array]) -> list[list[int]]:
    """The extents that a label stands for, at each place where it occurs: one for a letter, any number for `...`."""
    _check_length(sum(map(len, terms)))
    shapes = []
    for term, operand in zip(terms, operands, strict=True):
        start = 0
        for each in term:
            stop = start + (operand.ndim - len(term) + 1 if each == _ELLIPSIS else 1)
            if each == label:
                shapes.append(list(operand.shape[start:stop]))
            start = stop
    return shapes


def spell_equation(terms: Sequence[Sequence[str]], output: Sequence[str] | None, space: str = "") -> str:
    """The equation with these terms, and `space` after each comma and around the arrow. With no output it has none."""
    written = [*terms, output or [], [space] * len(terms)]
    _check_length(sum(map(len, written)))
    _check_length(sum(len(label) for term in written for label in term))
    left = f",{space}".join("".join(term) for term in terms)
    return left if output is None else f"{left}{space}->{space}{''.join(output)}"


SUBSCRIPT_FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (input_terms, output_term, label_shapes, spell_equation)
}
