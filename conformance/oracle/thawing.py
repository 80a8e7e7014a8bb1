"""From a frozen case to one that can be judged, with expected results worked out anew from the present specs."""

import zlib

import numpy as np

from ...reports.frozen import FrozenCase, FrozenTensor
from ...spec.compiler import as_attribute
from ...spec.dtypes import dtype_of
from ...spec.expressions import NoCaseError
from ...spec.model import Input, Spec
from ..case.case import MAX_ELEMENTS, Case, Limits, Operand, Step, Value
from ..case.codec import thaw_tensor
from ..case.layouts import LAYOUTS, fitted
from .builder import Builder
from .graphs import as_node, graph_case, node_builder
from .oracle import Oracle


class MalformedCaseError(ValueError):
    """A frozen case does not fit the specs, or is past a limit."""


@np.errstate(all="ignore")
def thaw(frozen: FrozenCase, spec: Spec, oracle: Oracle, limits: Limits, room: int = MAX_ELEMENTS) -> Case:
    """NoCaseError if the case is undefined or `limits` rule it out."""
    builder = Builder(spec, oracle, limits, room, frozen.dirty)
    values: dict[str, Value] = {}
    nodes, constants = list[Step](), set[Value]()

    def value(name: str, item: Input | None) -> Value:
        if name not in values:
            tensor = frozen.tensors[name]
            if tensor.layout not in LAYOUTS:
                raise ValueError(f"unknown layout {tensor.layout!r}")
            array = fitted(thaw_tensor(tensor, room), tensor.layout)
            if tensor.dtype in limits.flushed and dtype_of(array).is_subnormal(array).any():
                raise NoCaseError
            values[name] = Value(item.name if item else "other", array, array, tensor.layout, bool(item and item.host))
        if item and (values[name].handle, values[name].host) != (item.handle, item.host):
            raise ValueError(f"{name} cannot be passed as {item.name}")
        return values[name]

    def operand(names: str | list[str] | None, item: Input) -> Operand:
        if isinstance(names, list) != item.variadic:
            raise ValueError(f"{item.name} {'is' if item.variadic else 'is not'} a list")
        return (
            [value(name, item) for name in names] if isinstance(names, list) else value(names, item) if names else None
        )

    try:
        for call in frozen.calls:
            called = oracle.catalogue[call.op]
            if call.law not in (None, *(law.slug for law in spec.laws)):
                raise ValueError(f"{spec.op} has no law {call.law!r}")
            if call.thread is not None and not called.atomic:
                raise ValueError(f"{called.op} cannot be raced")
            inputs = [operand(names, item) for item, names in zip(called.inputs, call.inputs, strict=True)]
            kinds = {attr.name: attr.type for attr in called.attrs}
            attrs = {name: as_attribute(_thawed(setting), kinds[name]) for name, setting in call.attrs.items()}
            out = value(call.out, None) if call.out and called.inplace else None
            constants.update(values[name] for name in call.constants if name in frozen.tensors and name in values)
            if spec.is_graph:
                step = node_builder(called, oracle, limits, room).call(called, inputs, attrs)
                nodes.append(as_node(step, limits))
            else:
                own = [values[name] for name in call.constants if name in values]
                step = builder.call(
                    called, inputs, attrs, out, law=call.law, thread=call.thread, constants=own, static=call.static
                )
            values.update(zip(call.outputs, step.results, strict=False))
        if nodes:
            kept, static = [values[name] for name in frozen.kept if name in values], frozen.calls[0].static
            return graph_case(spec, nodes, oracle, limits, constants=constants, kept=kept, static=static)
        for name in () if frozen.calls else frozen.tensors:
            builder.enter(value(name, None))
    except (LookupError, ValueError, TypeError, AttributeError, OverflowError, zlib.error) as error:
        raise MalformedCaseError(f"{type(error).__name__}: {error}") from None
    return builder.case


def _thawed(setting: object) -> object:
    return thaw_tensor(setting) if isinstance(setting, FrozenTensor) else setting
