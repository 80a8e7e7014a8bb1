"""The one codec: cases and tensors as the plain data that workers, records, baselines and exports share."""

import base64
import math
import zlib
from collections.abc import Sequence

import numpy as np

from ...reports.frozen import FrozenCall, FrozenCase, FrozenTensor
from ...spec.dtypes import DTYPES, Array, dtype_of
from .case import MAX_ELEMENTS, Case, Step, names_of

_LISTED = 64
_LEGIBLE = 16
_NAN_WITH_BITS = "nan(0x"
CYCLES = ((1, 127), (3, 103), (0, 1), (0, 0))
"""The plain data that a case is shrunk to. The long ones have prime periods, so that a shift shows."""


def freeze_tensor(array: Array, layout: str = "contiguous") -> FrozenTensor:
    frozen = FrozenTensor(dtype_of(array).name, list(array.shape), layout=layout)
    if array.size <= _LISTED:
        flat = array.ravel()
        frozen.data = [item if math.isfinite(item) else _word(flat, at) for at, item in enumerate(flat.tolist())]
    else:
        frozen.packed = base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()
    return frozen


def _word(flat: Array, at: int) -> str:
    """An infinity, or a NaN; with its bits, unless it is the one that `nan` becomes."""
    element = flat[at : at + 1]
    plain = float(element[0]) if math.isinf(element[0]) else math.nan
    if element.tobytes() == np.array(plain, flat.dtype).tobytes():
        return str(plain)
    return f"{_NAN_WITH_BITS}{element.view(f'u{flat.itemsize}')[0]:x})"


def _elements(items: Sequence[bool | int | float | str], dtype: np.dtype) -> Array:
    array = np.array([float(item.partition("(")[0]) if isinstance(item, str) else item for item in items], dtype)
    for at, item in enumerate(items):
        if isinstance(item, str) and item.startswith(_NAN_WITH_BITS):
            array.view(f"u{dtype.itemsize}")[at] = int(item.removeprefix(_NAN_WITH_BITS).removesuffix(")"), 16)
    return array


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
    dtype = DTYPES[frozen.dtype].numpy
    if min(frozen.shape, default=0) < 0 or math.prod(extent or 1 for extent in frozen.shape) > room:
        raise ValueError(f"a tensor may have at most {room:,} elements")
    items = _elements(frozen.data or (), dtype)
    if frozen.cycle:
        array = cycled(frozen.cycle, math.prod(frozen.shape), dtype)
        array[frozen.at or []] = items
        return array.reshape(frozen.shape)
    if frozen.packed is None:
        return items.reshape(frozen.shape)
    raw = zlib.decompressobj().decompress(base64.b64decode(frozen.packed), math.prod(frozen.shape) * dtype.itemsize + 1)
    return np.frombuffer(raw, dtype).reshape(frozen.shape)


def freeze_call(step: Step) -> FrozenCall:
    outputs = [] if step.out else names_of(step.results)
    inputs = list(map(names_of, step.inputs))
    attrs = {name: freeze_tensor(each) if isinstance(each, np.ndarray) else each for name, each in step.attrs.items()}
    constants, out = names_of(step.constants), names_of(step.out)
    return FrozenCall(step.spec.op, inputs, attrs, out, outputs, step.law, step.thread, constants, step.static)


def freeze(case: Case) -> FrozenCase:
    tensors = {name: freeze_tensor(v.given, v.layout) for name, v in case.values.items() if v.given is not None}
    kept = [v.name for step in case.steps for v in step.results if any(v in node.operands for node in step.nodes)]
    return FrozenCase(list(map(freeze_call, case.calls)), tensors, case.dirty, kept)
