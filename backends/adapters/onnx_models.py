"""ONNX models of one call or of a graph, built from the standard's own schemas."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from ..protocol import Graph
from .tracing import trimmed

_USUAL_OPSET = 23
_LEAST_IR_VERSION = 7
PRODUCER = "opconform"
_LONGEST_SHAPE_INPUT = 64
_FIXED_INPUTS = {("Resize", 3)}
"""ONNX's shape inference fails on these unless it knows their length."""

Feeds = dict[str, NDArray[Any]]


class Tensor(NamedTuple):
    """What a model declares of a tensor. Extents stay symbolic, so that one model serves many calls."""

    element_type: int
    rank: int
    fixed: tuple[int | None, ...] | None = None
    """Its shape, where that must be declared."""


class Node(NamedTuple):
    """All that a model depends on. `None` is an input that is left out, or an output whose type is not declared."""

    op: str
    opset: int
    inputs: tuple[Tensor | None, ...]
    attributes: tuple[bytes, ...]
    places: tuple[int, ...]
    """Of the outputs that it has, among those of the operator."""
    outputs: tuple[Tensor | None, ...]


@functools.cache
def operators() -> frozenset[str]:
    """Those of the default domain that are not deprecated."""
    return frozenset(each.name for each in onnx.defs.get_all_schemas() if not (each.domain or each.deprecated))


@functools.cache
def opset_for(op: str, opset: int | None) -> int:
    """With none given, the usual one; for an operator that came later, the first that has its newest version."""
    if opset:
        return opset
    return _USUAL_OPSET if onnx.defs.has(op, _USUAL_OPSET) else int(onnx.defs.get_schema(op).since_version)


@functools.cache
def schema_of(op: str, opset: int) -> Any:
    if opset > onnx.defs.onnx_opset_version() or not onnx.defs.has(op, opset):
        raise NotImplementedError(f"onnx {onnx.__version__} has no {op} at opset {opset}")
    return onnx.defs.get_schema(op, opset)


def describe(
    op: str, opset: int, arrays: Sequence[NDArray[Any] | None], attributes: Mapping[str, Any], places: Iterable[int]
) -> Node:
    places = tuple(places)
    inputs = (None if x is None else _declared(x, (op, place) in _FIXED_INPUTS) for place, x in enumerate(arrays))
    return Node(op, opset, tuple(inputs), _attributes(op, opset, attributes), places, (None,) * len(places))


def flattened(inputs: Iterable[Any]) -> list[Any]:
    """An operator's inputs as a node lists them: the parts of a variadic one stand in its place."""
    return [each for item in inputs for each in (item if isinstance(item, list) else [item])]


def feeds_of(arrays: Sequence[NDArray[Any] | None]) -> Feeds:
    return {f"x{index}": array for index, array in enumerate(arrays) if array is not None}


def build(node: Node) -> Any:
    """The `ModelProto` that holds only this node."""
    proto = _node_proto(node)
    inputs = [_value(name, tensor) for name, tensor in zip(proto.input, node.inputs, strict=True) if name]
    outputs = [_value(name, tensor) for name, tensor in zip(filter(None, proto.output), node.outputs, strict=True)]
    return _model(helper.make_graph([proto], node.op, inputs, outputs), node.opset)


def build_graph(graph: Graph, opset: int | None) -> Any:
    """The `ModelProto` of a graph. Its outputs have symbolic extents, which the runtime must work out for itself."""
    opset = max(opset_for(node.op, opset) for node in graph.nodes)

    def declared(name: str, fixed: bool) -> Any:
        dtype, shape = graph.types[name]
        return _value(name, Tensor(helper.np_dtype_to_tensor_dtype(dtype), len(shape), shape if fixed else None))

    nodes = [
        _named_node(
            node.op, trimmed(flattened(node.inputs)), node.outputs, _attributes(node.op, opset, node.attributes)
        )
        for node in graph.nodes
    ]
    inputs = [declared(name, graph.static or name in graph.host) for name in graph.inputs]
    outputs = [declared(name, False) for name in graph.outputs]
    constants = [numpy_helper.from_array(np.asarray(array), name) for name, array in graph.constants.items()]
    return _model(helper.make_graph(nodes, "graph", inputs, outputs, constants), opset)


def serialised_call(
    op: str,
    opset: int | None,
    arrays: Sequence[NDArray[Any] | None],
    attributes: Mapping[str, Any],
    results: Mapping[int, NDArray[Any]],
) -> tuple[bytes, list[bytes], list[bytes]]:
    """A model with fixed shapes, its inputs and its outputs. `results` are by their places among the operator's."""
    given = trimmed(arrays)
    model = build(describe(op, opset_for(op, opset), given, attributes, results))
    tensors = []
    for values, held in ((model.graph.input, feeds_of(given).values()), (model.graph.output, results.values())):
        protos = [numpy_helper.from_array(array, value.name) for value, array in zip(values, held, strict=True)]
        for value, proto in zip(values, protos, strict=True):
            value.CopyFrom(helper.make_tensor_value_info(proto.name, proto.data_type, proto.dims))
        tensors.append([proto.SerializeToString() for proto in protos])
    return model.SerializeToString(), tensors[0], tensors[1]


def passes_the_checker(model: bytes) -> bool:
    """Its shape inference refuses some calls that the standard's text allows."""
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        return False
    return True


def with_static_inputs(node: Node, feeds: Feeds) -> Node:
    arrays = iter(feeds.values())
    return node._replace(inputs=tuple(tensor and _declared(next(arrays), True) for tensor in node.inputs))


def with_output_types(node: Node, feeds: Feeds) -> Node:
    """Declare the outputs, as ONNX's checker demands. What cannot be inferred is taken from the first input."""
    types = {
        name: helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for name, x in feeds.items()
    }
    data = {name: numpy_helper.from_array(x) for name, x in feeds.items() if x.size <= _LONGEST_SHAPE_INPUT}
    proto = _node_proto(node)
    try:
        inferred = onnx.shape_inference.infer_node_outputs(schema_of(node.op, node.opset), proto, types, data)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        inferred = {}
    first = next(filter(None, node.inputs), Tensor(onnx.TensorProto.FLOAT, 0))
    found = (inferred.get(name, onnx.TypeProto()).tensor_type for name in proto.output if name)
    outputs = (
        Tensor(each.elem_type or first.element_type, len(each.shape.dim) if each.HasField("shape") else first.rank)
        for each in found
    )
    return node._replace(outputs=tuple(outputs))


def _declared(array: NDArray[Any], fixed: bool) -> Tensor:
    return Tensor(helper.np_dtype_to_tensor_dtype(array.dtype), array.ndim, array.shape if fixed else None)


def _model(graph: Any, opset: int) -> Any:
    opsets = [helper.make_opsetid("", opset)]
    ir_version = max(helper.find_min_ir_version_for(opsets), _LEAST_IR_VERSION)
    return helper.make_model(graph, opset_imports=opsets, ir_version=ir_version, producer_name=PRODUCER)


def _attributes(op: str, opset: int, attributes: Mapping[str, Any]) -> tuple[bytes, ...]:
    """One that the operator lacks at this opset only says how many outputs the node has."""
    declared = schema_of(op, opset).attributes
    given = ((name, value) for name, value in sorted(attributes.items()) if value is not None and name in declared)
    return tuple(_attribute(name, int(declared[name].type), value) for name, value in given)


def _attribute(name: str, kind: int, value: Any) -> bytes:
    if kind == onnx.AttributeProto.FLOAT:
        value = float(value)
    elif kind == onnx.AttributeProto.TENSOR:
        value = numpy_helper.from_array(np.asarray(value))
    return bytes(helper.make_attribute(name, value, attr_type=kind).SerializeToString())


def _node_proto(node: Node) -> Any:
    inputs = [f"x{index}" if tensor else "" for index, tensor in enumerate(node.inputs)]
    outputs = [f"y{index}" if index in node.places else "" for index in range(node.places[-1] + 1)]
    return _named_node(node.op, inputs, outputs, node.attributes)


def _named_node(
    op: str, inputs: Sequence[str | None], outputs: Sequence[str | None], attributes: Iterable[bytes]
) -> Any:
    proto = helper.make_node(op, [name or "" for name in inputs], [name or "" for name in outputs])
    proto.attribute.extend(map(onnx.AttributeProto.FromString, attributes))
    return proto


def _value(name: str, tensor: Tensor | None) -> Any:
    if tensor is None:
        return helper.make_empty_tensor_value_info(name)
    symbols = [f"{name}_{axis}" for axis in range(tensor.rank)]
    return helper.make_tensor_value_info(name, tensor.element_type, tensor.fixed or symbols)
