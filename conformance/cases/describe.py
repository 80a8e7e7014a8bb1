"""Cases and tensors as short text."""

from collections import Counter
from typing import Any

from ...spec.dtypes import Array
from ...spec.expressions import Env
from ...spec.model import Spec
from .case import Case, Slot, Step, each

_SHOWN_ELEMENTS = 12
_SHOWN_ITEMS = 6
_SHOWN_CALLS = 12


def tensor_text(array: Array, values: bool = True) -> str:
    text = f"{array.dtype}[{', '.join(map(str, array.shape))}]"
    if values and 0 < array.size <= _SHOWN_ELEMENTS:
        text += f"{{{', '.join(map(str, array.ravel()))}}}"
    return text


def arguments_text(spec: Spec, env: Env) -> str:
    inputs = [(item, [tensor_text(array) for array in each(env[item.name])]) for item in spec.inputs]
    parts = [f"{item.name}={_listed(texts) if item.variadic else texts[0]}" for item, texts in inputs if texts]
    return ", ".join(parts + [f"{a.name}={env[a.name]!r}" for a in spec.attrs if env[a.name] is not None])


def slot_names(case: Case) -> dict[Slot, str]:
    """A name for each slot that is an identifier, and its own."""
    total, seen = Counter(slot.name for slot in case.slots), Counter[str]()
    names = {}
    for slot in case.slots:
        seen[slot.name] += 1
        names[slot] = f"{slot.name}_{seen[slot.name]}" if total[slot.name] > 1 else slot.name
    return names


def call_lines(case: Case, values: bool = True) -> list[str]:
    """One line for each call. A tensor is spelled out where it is first used, and named after that."""
    names, spelled = slot_names(case), set[Slot]()
    uses = Counter(slot for step in case.steps for operand in step.inputs for slot in each(operand))

    def operand_text(slot: Slot, parameter: str, whole: bool) -> str:
        if slot.given is None or slot in spelled:
            return names[slot]
        spelled.add(slot)
        text = tensor_text(slot.given, values or whole) + f" {slot.layout}" * (slot.layout != "contiguous")
        return f"({names[slot]} := {text})" if uses[slot] > 1 and names[slot] != parameter else text

    def line(step: Step) -> str:
        parts = []
        for item, operand in zip(step.spec.inputs, step.inputs, strict=True):
            texts = [operand_text(slot, item.name, item.drawn_whole) for slot in each(operand)]
            if operand is not None:
                parts.append(f"{item.name}={_listed(texts) if item.variadic else texts[0]}")
        parts += [f"{name}={value!r}" for name, value in step.attrs.items()]
        if step.out:
            named = uses[step.out] != 1 or len(case.steps) > 1 or step.spec.inputs[0].variadic
            parts.append(f"out={operand_text(step.out, 'out', False) if named else step.out.name}")
        made = [names[slot] for outcome in step.outcomes for slot in outcome.slots if not step.out]
        prefix = f"thread {step.thread}: " * (step.thread is not None)
        prefix += f"{_listed(made)[1:-1]} = " * (bool(made) and len(case.steps) > 1)
        return f"{prefix}{step.spec.method}({', '.join(parts)})"

    lines = [line(step) for step in case.steps]
    if len(lines) > _SHOWN_CALLS:
        lines[3:-3] = [f"... {len(lines) - 6} more calls"]
    return lines or [f"to_numpy(from_numpy({tensor_text(slot.value)}))" for slot in case.slots]


def _listed(texts: list[Any]) -> str:
    if len(texts) > _SHOWN_ITEMS:
        texts = [*texts[:2], f"... {len(texts) - 3} more", texts[-1]]
    return f"[{', '.join(texts)}]"
