"""What is unusual about a failing case, by which distinct faults are told apart."""

from functools import lru_cache

import numpy as np

from ...spec.dtypes import FLOATS, NAME, TINY, Array
from ...spec.expressions import NoCaseError
from ...spec.model import Spec
from ..cases.case import SMALL_ROOM, Case, Limits, Step, each
from ..cases.choices import SIMPLEST
from ..cases.generator import Generator
from ..cases.oracle import Oracle

Traits = frozenset[tuple[str, str]]
"""Each is an aspect of the call, and what it is like."""
DTYPE, DATA, MODE, FORM = "dtype", "data", "mode", "form"
"""A mode is the value of a string attribute. All else but the dtype and the data is form."""

_SIZES = (8, 256, 32768)


@np.errstate(all="ignore")
def traits(case: Case, index: int) -> Traits:
    """The ways in which a case, up to step `index`, departs from the simplest one.

    A shrunk case keeps only those that its fault needs, so another case that has them all is taken to show
    the same fault.
    """
    step, simplest = case.own_step(index), simplest_step(case.spec, case.oracle)
    if step is None:
        return frozenset()
    spec, steps = case.spec, case.steps[: index + 1]
    slots = [slot for earlier in steps for slot in earlier.operands]
    arrays = [array for item in spec.inputs for array in each(step.env[item.name])]
    largest = max((array.size for array in (*arrays, *(e.value for o in step.outcomes for e in o.expected))), default=0)
    form = {
        "layout": any(slot.layout != "contiguous" for slot in slots),
        "in place": step.out is not None and spec.subject is None,
        "invalid": step.clause is not None,
        "empty": any(array.size == 0 for array in arrays),
        "high rank": any(array.ndim > 4 for array in arrays),
        "many operands": len(arrays) > 8,
        "one handle twice": len(step.operands) < len(arrays),
        "history": sum(earlier.spec is spec for earlier in steps) > 1,
        **{f"over {size} elements": largest > size for size in _SIZES},
    }
    found = {(FORM, name) for name, present in form.items() if present}
    found |= {(DATA, name) for slot in slots if slot.given is not None for name in _special_values(slot.given)}
    if spec.dtypes and step.env["T"] != spec.dtypes[0]:
        found.add((DTYPE, step.env["T"]))
    for attr in spec.attrs:
        if simplest and (value := step.env[attr.name]) not in (simplest.env[attr.name], attr.default):
            found.add((MODE, f"{attr.name}={value}") if attr.type == "string" else (FORM, f"attribute {attr.name}"))
    return frozenset(found)


def of_aspect(found: Traits, *aspects: str) -> Traits:
    return frozenset(trait for trait in found if trait[0] in aspects)


@lru_cache(maxsize=256)
def simplest_step(spec: Spec, oracle: Oracle) -> Step | None:
    try:
        return Generator(spec, oracle, Limits()).case(SIMPLEST, SMALL_ROOM).own_step(0)
    except NoCaseError:
        return None


def _special_values(array: Array) -> list[str]:
    if (dtype := NAME[array.dtype]) not in FLOATS:
        return []
    present = {
        "NaN": np.isnan(array),
        "infinity": np.isinf(array),
        "-0.0": (array == 0) & np.signbit(array),
        "subnormal": (array != 0) & (np.abs(array) < TINY[dtype]),
    }
    return [name for name, places in present.items() if places.any()]
