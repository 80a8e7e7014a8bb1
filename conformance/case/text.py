"""Cases and tensors as short text."""

from collections import Counter
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ...spec.expressions import Env
from ...spec.model import Spec
from .case import Case, Step, Value, each, names_of

_SHOWN_ELEMENTS = 12
_SHOWN_ITEMS = 6
_SHOWN_CALLS = 12


def tensor_text(array: Array, elements: bool = True) -> str:
    text = f"{array.dtype}[{', '.join(map(str, array.shape))}]"
    if elements and 0 < array.size <= _SHOWN_ELEMENTS:
        text += f"{{{', '.join(map(str, array.ravel()))}}}"
    return text


def arguments_text(spec: Spec, env: Env) -> str:
    inputs = [(item, [tensor_text(array) for array in each(env[item.name])]) for item in spec.inputs]
    parts = [f"{item.name}={_listed(texts) if item.variadic else texts[0]}" for item, texts in inputs if texts]
    return ", ".join(parts + [f"{a.name}={_setting(env[a.name])}" for a in spec.attrs if env[a.name] is not None])


def call_lines(case: Case, elements: bool = True) -> list[str]:
    """One line for each call. A tensor is spelled out where it is first used, and named after that."""
    spelled = set[Value]()
    uses = Counter(value for step in case.calls for operand in step.inputs for value in each(operand))

    constants = {value for step in case.steps for value in step.constants}

    def operand_text(value: Value, parameter: str, whole: bool) -> str:
        if value.given is None or value in spelled:
            return value.name
        spelled.add(value)
        text = tensor_text(value.given, elements or whole) + (
            "" if value.layout == "contiguous" else f" {value.layout}"
        )
        text = f"constant {text}" if value in constants else text
        return f"({value.name} := {text})" if uses[value] > 1 and value.name != parameter else text

    def line(step: Step) -> str:
        parts = []
        for item, operand in zip(step.spec.inputs, step.inputs, strict=True):
            texts = [operand_text(value, item.name, item.drawn_whole) for value in each(operand)]
            if operand is not None:
                parts.append(f"{item.name}={_listed(texts) if item.variadic else texts[0]}")
        parts += [f"{name}={_setting(value)}" for name, value in step.attrs.items()]
        if step.out:
            named = uses[step.out] != 1 or len(case.steps) > 1 or step.spec.inputs[0].variadic
            parts.append(f"out={operand_text(step.out, 'out', False) if named else step.out.name}")
        made = [] if step.out else names_of([value for value in step.results if value not in step.written])
        prefix = "" if step.thread is None else f"thread {step.thread}: "
        if made and len(case.calls) > 1:
            prefix += f"{_listed(made)[1:-1]} = "
        return f"{prefix}{step.spec.method}({', '.join(parts)})"

    lines = [line(step) for step in case.calls]
    if case.steps and (last := case.steps[-1]).nodes:
        lines.append(f"return {', '.join(names_of(last.results))}")
    if case.steps and last.compiled:
        lines[-1] += f"   compiled for {'static' if last.static else 'symbolic'} extents"
    if len(lines) > _SHOWN_CALLS:
        lines[3:-3] = [f"... {len(lines) - 6} more calls"]
    return lines or [f"to_numpy(from_numpy({tensor_text(value.array)}))" for value in case.values.values()]


def _setting(value: Any) -> str:
    return tensor_text(value) if isinstance(value, np.ndarray) else repr(value)


def _listed(texts: list[Any]) -> str:
    if len(texts) > _SHOWN_ITEMS:
        texts = [*texts[:2], f"... {len(texts) - 3} more", texts[-1]]
    return f"[{', '.join(texts)}]"
