"""What is unusual about a failing case, by which distinct faults are told apart."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto

import numpy as np

from ...spec.dtypes import DTYPES, Array, dtype_of
from ..case.case import Case, Step, each


class Aspect(StrEnum):
    DTYPE = auto()
    DATA = auto()
    MODE = auto()
    """The value of a string attribute."""
    FORM = auto()
    """All else."""


Traits = frozenset[tuple[Aspect, str]]
_SIZES = (8, 256, 32768)


@np.errstate(all="ignore")
def traits_of(case: Case, index: int, simplest: Step | None) -> Traits:
    """The ways in which a case, up to step `index`, departs from the simplest one.

    A shrunk case keeps only those that its fault needs, so another case that has them all is taken to show
    the same fault.
    """
    step = case.own_step(index)
    if step is None:
        return frozenset()
    if step.nodes:
        return _of_a_graph(step)
    spec, steps = case.spec, case.steps[: index + 1]
    values = [value for earlier in steps for value in earlier.operands]
    arrays = [array for item in spec.inputs for array in each(step.env[item.name])]
    largest = max(
        (array.size for array in (*arrays, *(e.array for p in step.predictions for e in p.expected))), default=0
    )
    form = {
        "layout": any(value.layout != "contiguous" for value in values),
        "in place": step.out is not None and spec.subject is None,
        "constants": bool(step.constants),
        "static": step.static,
        "invalid": step.clause is not None,
        "empty": any(array.size == 0 for array in arrays),
        "high rank": any(array.ndim > 4 for array in arrays),
        "many operands": len(arrays) > 8,
        "one handle twice": len(step.operands) < len(arrays),
        "history": sum(earlier.spec is spec for earlier in steps) > 1,
        **{f"over {size} elements": largest > size for size in _SIZES},
    }
    found = {(Aspect.FORM, name) for name, present in form.items() if present}
    found |= {
        (Aspect.DATA, name) for value in values if value.given is not None for name in _special_values(value.given)
    }
    if spec.dtypes and step.env["T"] != spec.dtypes[0]:
        found.add((Aspect.DTYPE, step.env["T"]))
    for attr in (attr for attr in spec.attrs if attr.type != "tensor"):
        if simplest and (setting := step.env[attr.name]) not in (simplest.env[attr.name], attr.default):
            found.add(
                (Aspect.MODE, f"{attr.name}={setting}")
                if attr.type == "string"
                else (Aspect.FORM, f"attribute {attr.name}")
            )
    return frozenset(found)


def _of_a_graph(step: Step) -> Traits:
    """Each is a condition that holds of it, as a baseline would state it."""
    ops, edges = Counter[str](step.env["ops"]), step.env["edges"]
    found = {(Aspect.FORM, f'"{op}" in ops') for op in ops} | {(Aspect.FORM, f'"{edge}" in edges') for edge in edges}
    found |= {(Aspect.FORM, f'sum(op == "{op}" for op in ops) > 1') for op, count in ops.items() if count > 1}
    floats = (name for name in step.env["types"] if DTYPES[name].is_float and name != "float32")
    return frozenset(found | {(Aspect.DTYPE, f'"{name}" in types') for name in floats})


def graph_condition(alternatives: Iterable[Traits]) -> str:
    """It holds of a graph that has all of any of these sets of traits."""
    sets, texts = set(alternatives), []
    for traits in (one for one in sets if not any(other < one for other in sets)):
        tests = sorted(text for _, text in traits)
        words = Counter(word for text in tests for word in set(re.findall(r"\w+", text)))
        texts.append(" and ".join(t for t in tests if not (t.endswith('" in ops') and words[t.split('"')[1]] > 1)))
    return " or ".join(sorted(texts))


def of_aspect(found: Traits, *aspects: Aspect) -> Traits:
    return frozenset(trait for trait in found if trait[0] in aspects)


def _special_values(array: Array) -> list[str]:
    if not dtype_of(array).is_float:
        return []
    present = {
        "NaN": np.isnan(array),
        "infinity": np.isinf(array),
        "-0.0": (array == 0) & np.signbit(array),
        "subnormal": dtype_of(array).is_subnormal(array),
    }
    return [name for name, places in present.items() if places.any()]
