"""What a compiler specialises on: a call's shapes, dtypes, layouts, attributes, host values and constants."""

import hashlib

import numpy as np

from .case import Case, Step, each, names_of


def signatures(case: Case) -> set[bytes]:
    """Of its calls, those of helpers too. Each is a digest that is the same in every process."""
    return set(map(_signature, case.steps))


def _signature(step: Step) -> bytes:
    if step.nodes:
        wiring = [(_signature(node), names_of(node.operands)) for node in step.nodes]
        return _digest([wiring, names_of(step.results)])
    attrs = {
        name: (v.shape, v.dtype, v.tobytes()) if isinstance(v, np.ndarray) else v for name, v in step.attrs.items()
    }
    parts: list[object] = [step.spec.op, attrs, step.out and step.operands.index(step.out), step.static]
    for item, operand in zip(step.spec.inputs, step.inputs, strict=True):
        parts.append(item.name)
        for value, array in zip(each(operand), each(step.env[item.name]), strict=True):
            # How a result lies in memory is the backend's choice.
            form = array.tobytes() if item.host else "result" if value.given is None else value.layout
            parts.append((array.shape, array.dtype.num, form, step.operands.index(value)))
    parts += [(step.operands.index(value), _digest([value.array.tobytes()])) for value in step.constants]
    return _digest(parts)


def _digest(parts: list[object]) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
