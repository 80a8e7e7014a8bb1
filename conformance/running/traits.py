"""What is unusual about a failing case: to tell distinct faults apart, and to state a baseline's condition."""

import json
from dataclasses import dataclass

import numpy as np

from ...spec.dtypes import FLOATS, NAME
from ..cases.case import Case, Step, each

_SIZES = (8, 256, 32768)
_ENOUGH_CASES = 16


def traits(case: Case, index: int) -> frozenset[str]:
    """The ways in which a case, up to step `index`, departs from the simplest one.

    A shrunk case keeps only those that its fault needs, so another case that has them all is taken to show
    the same fault.
    """
    step = case.own_step(index)
    if step is None:
        return frozenset()
    spec, steps = case.spec, case.steps[: index + 1]
    slots = [slot for earlier in steps for slot in earlier.operands]
    given = [slot.given for slot in slots if slot.given is not None and not slot.host]
    arrays = [array for item in spec.inputs for array in each(step.env[item.name])]
    largest = max((array.size for array in (*arrays, *(e.value for o in step.outcomes for e in o.expected))), default=0)
    found = {
        f"dtype {step.env['T']}": bool(spec.dtypes) and step.env["T"] != spec.dtypes[0],
        "layout": any(slot.layout != "contiguous" for slot in slots),
        "in place": step.out is not None and spec.subject is None,
        "invalid": step.clause is not None,
        "empty": any(array.size == 0 for array in arrays),
        "high rank": any(array.ndim > 4 for array in arrays),
        "many operands": len(arrays) > 8,
        "one handle twice": len(step.operands) < len(arrays),
        "history": sum(earlier.spec is spec for earlier in steps) > 1,
        "not finite": any(NAME[array.dtype] in FLOATS and not np.isfinite(array).all() for array in given),
        **{f"over {size} elements": largest > size for size in _SIZES},
    }
    return frozenset(name for name, present in found.items() if present)


@dataclass(slots=True)
class Facts:
    """What holds for every case seen so far that shows one fault."""

    atoms: dict[str, None]
    dtypes: dict[str, set[str]]
    sizes: dict[str, int]
    """The least size of each input."""
    cases: int = 1

    @classmethod
    def of(cls, step: Step) -> "Facts":
        facts = cls({}, {}, {})
        atoms = ["in_place"] * (step.out is not None) + ["len(layouts) > 0"] * bool(step.layouts)
        for item in step.spec.inputs:
            name, arrays = item.name, list(each(step.env[item.name]))
            if not arrays:
                atoms.append(f"len({name}) == 0" if item.variadic else f"{name} is None")
                continue
            first = f"{name}[0]" if item.variadic else name
            facts.dtypes[first] = {NAME[arrays[0].dtype]}
            facts.sizes[f"sum(t_.size for t_ in {name})" if item.variadic else f"{name}.size"] = sum(
                a.size for a in arrays
            )
            tests = {
                "{0}.size == 0": any(array.size == 0 for array in arrays),
                "{0}.ndim > 4": any(array.ndim > 4 for array in arrays),
                "not all(isfinite({0}))": any(NAME[a.dtype] in FLOATS and not np.isfinite(a).all() for a in arrays),
                **{f"{{0}}.ndim == {array.ndim}": True for array in arrays},
            }
            form = f"any({{}} for t_ in {name})" if item.variadic else "{}"
            atoms += [
                form.format(test.format("t_" if item.variadic else name)) for test, holds in tests.items() if holds
            ]
            if item.variadic:
                facts.sizes[f"len({name})"] = len(arrays)
        for attr in step.spec.attrs:
            value = step.env[attr.name]
            atoms.append(f"{attr.name} is None" if value is None else f"{attr.name} == {json.dumps(value)}")
            if isinstance(value, int) and value < 0:
                atoms.append(f"{attr.name} < 0")
        facts.atoms = dict.fromkeys(atoms)
        return facts

    def merge(self, other: "Facts") -> None:
        self.cases += other.cases
        self.atoms = {atom: None for atom in self.atoms if atom in other.atoms}
        self.dtypes = {name: found | other.dtypes[name] for name, found in self.dtypes.items() if name in other.dtypes}
        self.sizes = {name: min(size, other.sizes[name]) for name, size in self.sizes.items() if name in other.sizes}

    def condition(self, step: Step, simplest: Step | None) -> str:
        """What a few cases share may be chance, so then only what sets them apart from the simplest call counts."""
        few = self.cases < _ENOUGH_CASES
        common = Facts.of(simplest).atoms if few and simplest else {}
        parts = []
        for item in step.spec.inputs:
            name = f"{item.name}[0]" if item.variadic else item.name
            found = sorted(self.dtypes.get(name, item.dtypes))
            if len(item.dtypes) > 1 and not set(found) >= set(item.dtypes) and not (few and len(found) > 1):
                parts.append(
                    f'{name}.dtype == "{found[0]}"' if len(found) == 1 else f"{name}.dtype in {json.dumps(found)}"
                )
        parts += [f"{name} >= {size}" for name, size in self.sizes.items() if size >= _SIZES[0]]
        return " and ".join([*parts, *(atom for atom in self.atoms if atom not in common)]) or "True"
