"""Finds the calls of a model, by following its graph with the specs' own shapes. Only small results are computed."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...spec.compiler import as_attribute
from ...spec.dtypes import DTYPES, dtype_of
from ...spec.errors import Place, SpecError
from ...spec.expressions import Env, NoCaseError, Scope, compile_expression
from ...spec.model import CHOSEN_OUTPUTS, Spec
from ...spec.model_calls import ModelCall, ModelCalls, Operand
from ..case.case import EVERYTHING, MAX_ELEMENTS, Outline
from ..oracle.oracle import Oracle
from .choices import SimplestSource
from .draws import Draws
from .model_drafts import call_env, ones, valid_draft

if TYPE_CHECKING:
    from ...backends.adapters.onnx_reading import Declared, Graph, GraphNode

_TRIED = ((1, 128), (2, 37), (3, 3), (1, 1))
"""The values of a symbolic extent that first occurs on a leading axis, and of any other."""
_COMPUTED = 4096
"""The elements of the largest result that is computed."""
_ANY_ROOM = 2**62


def symbols_of(graph: "Graph") -> dict[str, int]:
    """The symbolic extents of the inputs, each with the axis on which it first occurs."""
    symbols: dict[str, int] = {}
    for declared in graph.inputs.values():
        for axis, extent in enumerate(declared.shape):
            if isinstance(extent, str):
                symbols.setdefault(_symbol(extent, axis), axis)
    return symbols


@np.errstate(all="ignore")
def model_calls(name: str, graph: "Graph", oracle: Oracle, given: Mapping[str, Sequence[int]]) -> ModelCalls:
    """`given` holds the user's values for some symbolic extents."""
    distinct: dict[object, ModelCall] = {}
    found, reasons, tested = ModelCalls(name), dict[str, str](), set[str]()
    assignments = list(_assignments(symbols_of(graph), given))
    for extents in assignments:
        is_trivial = len(assignments) > 1 and not given and set(extents.values()) == {1}
        walk, text = _Walk(graph, oracle, extents), ", ".join(f"{key}={value}" for key, value in extents.items())
        for node in graph.nodes:
            try:
                call = walk.call(node)._replace(origin=f"node {node.name}" + (f" with {text}" if text else ""))
            except NoCaseError as error:
                reasons.setdefault(node.name, str(error) + (f" (with {text})" if text else ""))
                continue
            first = distinct.setdefault((node.op, _identity(call, oracle.catalogue[node.op])), call)
            if first is call:
                found.calls.setdefault(node.op, []).append(call)
            if node.name not in first.nodes:
                first.nodes.append(node.name)
            tested.update([] if is_trivial else [node.name])
    for node in graph.nodes:
        if node.name in reasons:
            (found.partly if node.name in tested else found.untested).setdefault(node.op, {})[node.name] = reasons[
                node.name
            ]
        for op in node.inner:
            found.untested.setdefault(op, {})[f"inside {node.name}"] = "it is in a subgraph"
    return found


def _symbol(extent: str, axis: int) -> str:
    """Extents with no name are taken to be equal on the same axis."""
    return extent or f"axis{axis}"


def _assignments(symbols: Mapping[str, int], given: Mapping[str, Sequence[int]]) -> Iterator[dict[str, int]]:
    seen = []
    for turn in range(max(map(len, [_TRIED, *given.values()]))):
        extents = {name: _TRIED[turn % len(_TRIED)][axis > 0] for name, axis in symbols.items()}
        extents |= {name: values[turn % len(values)] for name, values in given.items()}
        extents |= {name: value for name in extents.keys() - given if (value := _derived(name, extents))}
        if extents not in seen:
            seen.append(extents)
            yield extents


def _derived(text: str, extents: Mapping[str, int]) -> int | None:
    """Exporters name an extent that follows from others by its formula, such as `past + 1`."""
    known = {name: value for name, value in extents.items() if name != text}
    try:
        value = compile_expression(text, Scope(known), lambda: Place("an extent")).evaluate(known)
    except (SpecError, KeyError):
        return None
    return value if type(value) is int and value > 0 else None


def _identity(call: ModelCall, spec: Spec) -> object:
    """Calls that differ only in the values of their weights are one."""

    def of(value: Any, whole: bool = False) -> object:
        if not isinstance(value, np.ndarray):
            return repr(value)
        return value.dtype, value.shape, value.tobytes() if whole or value.size == 1 else None

    inputs = [
        tuple((each.dtype, each.shape, of(each.value, item.host or not DTYPES[each.dtype].is_float)) for each in given)
        for item, given in zip(spec.inputs, call.inputs, strict=True)
    ]
    return *inputs, *((name, of(value)) for name, value in sorted(call.attrs.items()))


class _Walk:
    """One pass over the graph, with a value for each symbolic extent."""

    def __init__(self, graph: "Graph", oracle: Oracle, extents: Mapping[str, int]) -> None:
        self._graph, self._oracle, self._extents = graph, oracle, extents
        self._operands: dict[str, Operand] = {}
        for name, (dtype, shape, _) in graph.inputs.items():
            sizes = (extents[_symbol(n, axis)] if isinstance(n, str) else n for axis, n in enumerate(shape))
            self._operands[name] = Operand(dtype, tuple(sizes))

    def call(self, node: "GraphNode") -> ModelCall:
        """NoCaseError, with the reason, if the node cannot be tested. Its results are noted if they can be told."""
        catalogue = self._oracle.catalogue
        if node.op not in catalogue or (spec := catalogue[node.op]).op != node.op or spec.stateful:
            raise NoCaseError("there is no spec for its operator")
        if not spec.exists_at(self._graph.opset):
            raise NoCaseError(f"opset {self._graph.opset} does not have its operator")
        call = ModelCall("", self._inputs(spec, node), _attributes(spec, node), [])
        operands = list(itertools.chain(*call.inputs))
        elements = sum(math.prod(each.shape) for each in operands)
        try:
            if elements > MAX_ELEMENTS:
                env = self._env_of_shapes(spec, call)
            else:
                draws = Draws(SimplestSource(), EVERYTHING, _ANY_ROOM, ["random"])
                env = valid_draft(spec, call, self._oracle, draws, own=True, free=ones).env
            outlines = self._oracle.outline(spec, env, _ANY_ROOM)
            results = self._results(spec, env, outlines, all(each.value is not None for each in operands))
        except SpecError as error:
            raise NoCaseError(error.cause) from None
        for output, place in zip(spec.outputs, itertools.count()):
            names = node.outputs[place : None if output.variadic else place + 1]
            self._operands |= zip(names, results.get(output.name, ()), strict=False)
        largest = max([elements, *(math.prod(each.shape) for part in results.values() for each in part)])
        if largest > MAX_ELEMENTS:
            raise NoCaseError(f"it has {largest:,} elements, and the limit is {MAX_ELEMENTS:,}")
        return call

    def _env_of_shapes(self, spec: Spec, call: ModelCall) -> Env:
        """For a call that is too large to test, so that the nodes after it still can be."""
        tensors = {item.name for item in spec.inputs if not item.host}
        if any(output.shape is None or output.shape.contents() & tensors for output in spec.outputs):
            raise NoCaseError(f"it has more elements than the limit, {MAX_ELEMENTS:,}")
        env = call_env(spec, call, self._oracle, lambda item, _, each: ones(each) if each.value is None else each.value)
        typed = (operands for item, operands in zip(spec.inputs, call.inputs, strict=True) if item.follows == "T")
        return env | {"T": next((operand.dtype for operands in typed for operand in operands), None)}

    def _results(self, spec: Spec, env: Env, outlines: list[Outline], constant: bool) -> dict[str, list[Operand]]:
        """Small integers may be shapes, so they are computed even from data that stands in for the model's."""
        shapes = [shape for outline in outlines for shape in outline.shapes or [[None]]]
        if any(None in shape for shape in shapes) or (
            all(math.prod(shape) <= _COMPUTED for shape in shapes)
            and (constant or not any(outline.dtype.is_float for outline in outlines))
        ):
            return {
                prediction.output.name: [
                    Operand(dtype_of(array).name, array.shape, array if array.size <= _COMPUTED else None)
                    for array, *_ in prediction.expected
                ]
                for prediction in self._oracle.predict(spec, env, outlines)
            }
        return {
            output.name: [Operand(dtype.name, tuple(map(int, shape))) for shape in listed or ()]
            for output, dtype, listed in outlines
        }

    def _inputs(self, spec: Spec, node: "GraphNode") -> list[list[Operand]]:
        variadic = any(item.variadic for item in spec.inputs)
        if any(node.inputs[len(spec.inputs) :]) and not variadic:
            raise NoCaseError("it has too many inputs")
        inputs = []
        for place, item in enumerate(spec.inputs):
            names = node.inputs[place : None if item.variadic else place + 1]
            inputs.append([self._operand(name) for name in names if name])
            if item.host and any(operand.value is None for operand in inputs[-1]):
                raise NoCaseError(f"the values of its `{item.name}` are not known before the model runs")
        return inputs

    def _operand(self, name: str) -> Operand:
        operand = self._operands.get(name) or self._as_declared(self._graph.declared.get(name))
        if operand is None:
            raise NoCaseError("the shape of one of its inputs cannot be told")
        if operand.dtype not in DTYPES:
            raise NoCaseError(f"it has an input of the type {operand.dtype}")
        if min(operand.shape, default=0) < 0 or math.prod(filter(None, operand.shape)) > _ANY_ROOM // 8:
            raise NoCaseError(f"it has an input of the shape {list(operand.shape)}")
        return operand

    def _as_declared(self, declared: "Declared | None") -> Operand | None:
        if declared is None:
            return None
        shape = [
            self._extents.get(n) or _derived(n, self._extents) if isinstance(n, str) else n for n in declared.shape
        ]
        sizes = tuple(size for size in shape if size is not None)
        return Operand(declared.dtype, sizes, declared.value) if len(sizes) == len(shape) else None


def _attributes(spec: Spec, node: "GraphNode") -> dict[str, Any]:
    attrs: dict[str, Any] = {}
    for name, value in node.attributes.items():
        if name not in spec.fields.attrs:
            raise NoCaseError(f"the spec has no attribute `{name}`")
        try:
            attrs[name] = as_attribute(_stand_in(value), spec.fields.attrs[name].type)
        except (TypeError, AttributeError, KeyError, ValueError):
            raise NoCaseError(f"its attribute `{name}` is not one that the spec can take") from None
    if lacking := [attr.name for attr in spec.attrs if attr.required and attr.name not in attrs]:
        raise NoCaseError(f"it lacks the attribute `{lacking[0]}`")
    if spec.chooses_outputs:
        attrs[CHOSEN_OUTPUTS] = [output.name for output, name in zip(spec.outputs, node.outputs, strict=False) if name]
    return attrs


def _stand_in(value: Any) -> Any:
    """For a tensor attribute whose values were not read."""
    if not isinstance(value, tuple):
        return value
    dtype, shape, _ = value
    if math.prod(shape) > MAX_ELEMENTS:
        raise ValueError("it is too large")
    return ones(Operand(dtype, shape))
