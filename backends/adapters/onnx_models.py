"""Single-node ONNX models, built from the standard's own schemas."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

OPSET = 23
_IR_VERSION = 11
_LONGEST_SHAPE_INPUT = 64

Feeds = dict[str, NDArray[Any]]


class Tensor(NamedTuple):
    """What a model declares of a tensor. Extents stay symbolic, so that one model serves many calls."""

    element_type: int
    rank: int


class Node(NamedTuple):
    """All that a model depends on. `None` is an input that is left out, or an output whose type is not declared."""

    op: str
    inputs: tuple[Tensor | None, ...]
    attributes: tuple[bytes, ...]
    outputs: tuple[Tensor | None, ...]


@functools.cache
def schemas() -> dict[str, Any]:
    """The operators of the default domain, as they stand at `OPSET`."""
    history = onnx.defs.get_all_schemas_with_history()
    names = {schema.name for schema in history if not schema.domain and schema.since_version <= OPSET}
    current = (onnx.defs.get_schema(name, OPSET) for name in sorted(names))
    return {schema.name: schema for schema in current if not schema.deprecated}


def describe(op: str, arrays: Sequence[NDArray[Any] | None], attributes: Mapping[str, Any], outputs: int) -> Node:
    inputs = (None if x is None else Tensor(helper.np_dtype_to_tensor_dtype(x.dtype), x.ndim) for x in arrays)
    encoded = (_attribute(op, name, value) for name, value in sorted(attributes.items()) if value is not None)
    return Node(op, tuple(inputs), tuple(encoded), (None,) * outputs)


def feeds_of(arrays: Sequence[NDArray[Any] | None]) -> Feeds:
    return {f"x{index}": array for index, array in enumerate(arrays) if array is not None}


def build(node: Node) -> Any:
    """The `ModelProto` that holds only this node."""
    proto = _node_proto(node)
    inputs = [_value(name, tensor) for name, tensor in zip(proto.input, node.inputs, strict=True) if name]
    outputs = [_value(name, tensor) for name, tensor in zip(proto.output, node.outputs, strict=True)]
    graph = helper.make_graph([proto], node.op, inputs, outputs)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=_IR_VERSION)


def with_output_types(node: Node, feeds: Feeds) -> Node:
    """Declare the outputs, as ONNX's checker demands. What cannot be inferred is taken from the first input."""
    types = {
        name: helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(x.dtype), x.shape)
        for name, x in feeds.items()
    }
    data = {name: numpy_helper.from_array(x) for name, x in feeds.items() if x.size <= _LONGEST_SHAPE_INPUT}
    proto = _node_proto(node)
    try:
        inferred = onnx.shape_inference.infer_node_outputs(schemas()[node.op], proto, types, data)
    except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        inferred = {}
    first = next(filter(None, node.inputs), Tensor(onnx.TensorProto.FLOAT, 0))
    found = (inferred.get(name, onnx.TypeProto()).tensor_type for name in proto.output)
    outputs = (
        Tensor(each.elem_type or first.element_type, len(each.shape.dim) if each.HasField("shape") else first.rank)
        for each in found
    )
    return node._replace(outputs=tuple(outputs))


def _attribute(op: str, name: str, value: Any) -> bytes:
    declared = schemas()[op].attributes.get(name)
    kind = None if declared is None else int(declared.type)
    if kind == onnx.AttributeProto.FLOAT:
        value = float(value)
    return bytes(helper.make_attribute(name, value, attr_type=kind).SerializeToString())


def _node_proto(node: Node) -> Any:
    inputs = [f"x{index}" if tensor else "" for index, tensor in enumerate(node.inputs)]
    proto = helper.make_node(node.op, inputs, [f"y{index}" for index in range(len(node.outputs))])
    proto.attribute.extend(map(onnx.AttributeProto.FromString, node.attributes))
    return proto


def _value(name: str, tensor: Tensor | None) -> Any:
    if tensor is None:
        return helper.make_empty_tensor_value_info(name)
    return helper.make_tensor_value_info(name, tensor.element_type, [f"{name}_{axis}" for axis in range(tensor.rank)])
