"""Cases to plain data and back. Thawing works out the expected results anew, from the present specs."""

import base64
import math
import zlib
from typing import Any

import numpy as np

from ...reports.frozen import FrozenCall, FrozenCase, FrozenTensor
from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPE, NAME, TINY, Array
from ...spec.expressions import NoCaseError
from ...spec.model import Input, Spec
from .builder import Builder
from .case import MAX_ELEMENTS, Case, Limits, Operand, Slot
from .describe import slot_names
from .layouts import LAYOUTS, fitted
from .oracle import Oracle

_LISTED = 64


class MalformedCaseError(ValueError):
    """A frozen case does not fit the specs, or is past a limit."""


def freeze_tensor(array: Array, layout: str = "contiguous") -> FrozenTensor:
    frozen = FrozenTensor(NAME[array.dtype], list(array.shape), layout=layout)
    if array.size <= _LISTED:
        frozen.data = [item if math.isfinite(item) else str(item) for item in array.ravel().tolist()]
    else:
        frozen.packed = base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()
    return frozen


def thaw_tensor(frozen: FrozenTensor, room: int = MAX_ELEMENTS) -> Array:
    dtype = DTYPE[frozen.dtype]
    if min(frozen.shape, default=0) < 0 or math.prod(extent or 1 for extent in frozen.shape) > room:
        raise ValueError(f"a tensor may have at most {room:,} elements")
    if frozen.packed is None:
        items = [float(item) if isinstance(item, str) else item for item in frozen.data or ()]
        return np.array(items, dtype).reshape(frozen.shape)
    raw = zlib.decompressobj().decompress(base64.b64decode(frozen.packed), math.prod(frozen.shape) * dtype.itemsize + 1)
    return np.frombuffer(raw, dtype).reshape(frozen.shape)


def freeze_calls(case: Case) -> list[FrozenCall]:
    names = slot_names(case)

    def named(operand: Operand) -> Any:
        return [names[slot] for slot in operand] if isinstance(operand, list) else operand and names[operand]

    return [
        FrozenCall(
            step.spec.op,
            [named(operand) for operand in step.inputs],
            step.attrs,
            named(step.out),
            [names[slot] for outcome in step.outcomes for slot in outcome.slots if not step.out],
            step.law,
            step.thread,
        )
        for step in case.steps
    ]


def freeze(case: Case) -> FrozenCase:
    tensors = {name: freeze_tensor(s.given, s.layout) for s, name in slot_names(case).items() if s.given is not None}
    return FrozenCase(freeze_calls(case), tensors, case.dirty)


def thaw(frozen: FrozenCase, spec: Spec, oracle: Oracle, limits: Limits, room: int = MAX_ELEMENTS) -> Case:
    """NoCaseError if the case is undefined or `limits` rule it out."""
    builder = Builder(spec, oracle, limits, room, frozen.dirty)
    slots: dict[str, Slot] = {}

    def slot(name: str, item: Input | None) -> Slot:
        if name not in slots:
            tensor = frozen.tensors[name]
            if tensor.layout not in LAYOUTS:
                raise ValueError(f"unknown layout {tensor.layout!r}")
            array = fitted(thaw_tensor(tensor, room), tensor.layout)
            if tensor.dtype in limits.flushed and ((np.abs(array) < TINY[tensor.dtype]) & (array != 0)).any():
                raise NoCaseError
            slots[name] = builder.given(item.name if item else "other", array, tensor.layout, bool(item and item.host))
        if item and (slots[name].handle, slots[name].host) != (item.handle, item.host):
            raise ValueError(f"{name} cannot be passed as {item.name}")
        return slots[name]

    try:
        with np.errstate(all="ignore"):
            for call in frozen.calls:
                called = oracle.catalogue[call.op]
                inputs: list[Operand] = []
                for item, names in zip(called.inputs, call.inputs, strict=True):
                    if isinstance(names, list) != item.variadic:
                        raise ValueError(f"{item.name} {'is' if item.variadic else 'is not'} a list")
                    listed = [slot(name, item) for name in names] if isinstance(names, list) else None
                    inputs.append(slot(names, item) if isinstance(names, str) else listed)
                kinds = {attr.name: attr.type for attr in called.attrs}
                attrs = {name: as_attribute(value, kinds[name]) for name, value in call.attrs.items()}
                out = slot(call.out, None) if call.out and called.inplace else None
                step = builder.call(called, inputs, attrs, out, law=call.law, thread=call.thread)
                slots.update(zip(call.outputs, (s for outcome in step.outcomes for s in outcome.slots), strict=False))
            if not frozen.calls:
                builder.case.slots += [slot(name, None) for name in frozen.tensors]
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError, zlib.error) as error:
        raise MalformedCaseError(f"{type(error).__name__}: {error}") from None
    return builder.case
