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
_LEGIBLE = 16
CYCLES = ((1, 127), (3, 103), (0, 1), (0, 0))
"""The plain data that a case is shrunk to. The long ones have prime periods, so that a shift shows."""


class MalformedCaseError(ValueError):
    """A frozen case does not fit the specs, or is past a limit."""


def freeze_tensor(array: Array, layout: str = "contiguous") -> FrozenTensor:
    frozen = FrozenTensor(NAME[array.dtype], list(array.shape), layout=layout)
    if array.size <= _LISTED:
        frozen.data = [item if math.isfinite(item) else str(item) for item in array.ravel().tolist()]
    else:
        frozen.packed = base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()
    return frozen


def cycled(cycle: tuple[int, int], count: int, dtype: np.dtype) -> Array:
    low, high = cycle
    return np.resize(np.arange(low, min(high + 1, low + count)), count).astype(dtype)


def legible(frozen: FrozenTensor) -> FrozenTensor | None:
    """The same tensor with nothing packed; None unless it is short, or follows a cycle but for a few elements."""
    if frozen.packed is None and len(frozen.data or ()) <= _LEGIBLE:
        return frozen
    values = thaw_tensor(frozen).ravel()
    for cycle in CYCLES:
        plain = cycled(cycle, values.size, values.dtype)
        at = np.flatnonzero(values.view(f"u{values.itemsize}") != plain.view(f"u{values.itemsize}"))
        if at.size <= _LEGIBLE // 2:
            data, places = (freeze_tensor(values[at]).data, at.tolist()) if at.size else (None, None)
            return FrozenTensor(frozen.dtype, frozen.shape, data, layout=frozen.layout, cycle=cycle, at=places)
    return None if frozen.packed else frozen


def thaw_tensor(frozen: FrozenTensor, room: int = MAX_ELEMENTS) -> Array:
    dtype = DTYPE[frozen.dtype]
    if min(frozen.shape, default=0) < 0 or math.prod(extent or 1 for extent in frozen.shape) > room:
        raise ValueError(f"a tensor may have at most {room:,} elements")
    items = [float(item) if isinstance(item, str) else item for item in frozen.data or ()]
    if frozen.cycle:
        array = cycled(frozen.cycle, math.prod(frozen.shape), dtype)
        array[frozen.at or []] = np.array(items, dtype)
        return array.reshape(frozen.shape)
    if frozen.packed is None:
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
                if call.law not in (None, *(law.slug for law in spec.laws)):
                    raise ValueError(f"{spec.op} has no law {call.law!r}")
                if call.thread is not None and not called.atomic:
                    raise ValueError(f"{called.op} cannot be raced")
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
