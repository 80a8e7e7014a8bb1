"""Einsum's equations, and shapes for GroupedMatMul."""

import re
from collections.abc import Sequence

from . import Shape, broadcast, require

_TERM = re.compile(r"([A-Za-z]*)(\.\.\.)?([A-Za-z]*)")


def explicit_equation(equation: str, shapes: Sequence[Shape]) -> str:
    """The equation without spaces and with its output spelt out, once it is known to fit the operands."""
    left, arrow, output = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    require(len(terms) == len(shapes), "the equation must have one term for each operand")
    extents: dict[str, Shape] = {}
    for term, shape in zip(terms, shapes, strict=True):
        for label, part in _labelled(term, shape):
            known = extents.setdefault(label, part)
            require(len(known) == len(part), "every ellipsis must stand for the same number of axes")
            extents[label] = broadcast(known, part)
    if not arrow:
        once = sorted(label for label in extents if label.isalpha() and left.count(label) == 1)
        output = ("..." if "..." in extents else "") + "".join(once)
    letters = output.replace("...", "")
    require(_TERM.fullmatch(output), "the output must be letters and at most one ellipsis")
    require(len(set(letters)) == len(letters), "the output must not repeat a letter")
    require(set(letters) <= extents.keys(), "each letter of the output must be in an operand's term")
    return f"{left}->{output}"


def _labelled(term: str, shape: Shape) -> list[tuple[str, Shape]]:
    """Each letter of a term, and its ellipsis, with the extents that it stands for."""
    if not (match := _TERM.fullmatch(term)):
        raise ValueError("a term must be letters and at most one ellipsis")
    before, ellipsis, after = match.groups()
    spare = len(shape) - len(before) - len(after)
    require(spare >= 0 if ellipsis else spare == 0, "a term must name every axis of its operand")
    start, stop = len(before), len(before) + spare
    named = list(zip(before + after, (*shape[:start], *shape[stop:]), strict=True))
    require(len(set(named)) == len(dict(named)), "the axes of a diagonal must have the same extent")
    parts: list[tuple[str, Shape]] = [(letter, (extent,)) for letter, extent in named]
    return [*parts, (ellipsis, tuple(shape[start:stop]))] if ellipsis else parts


def grouped_shape(x: Shape, weights: Shape, indices: Shape, bias: Shape | None, trans_b: int) -> tuple[int, int, int]:
    """The shape of GroupedMatMul's result."""
    require((len(x), len(weights), len(indices)) == (2, 3, 2), "input and group_indices need rank 2, weights rank 3")
    inner, columns = (weights[2], weights[1]) if trans_b else weights[1:]
    require(x[1] == inner, "the inner extents must match")
    require(x[0] == indices[0], "group_indices must have a row for each token")
    require(bias is None or tuple(bias) == (weights[0], columns), "bias must have a row for each group")
    return indices[0], indices[1], columns
