"""An ONNX model as plain values: its nodes, and what it says of each tensor. It reads nothing outside its folder."""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnx.inliner
from google.protobuf.message import DecodeError
from numpy.typing import NDArray
from onnx import helper, numpy_helper

SMALL = 4096
"""The values of larger tensors are not read."""

_UNREADABLE = (KeyError, OSError, TypeError, ValueError)


class Declared(NamedTuple):
    dtype: str
    shape: list[int | str]
    """A symbolic extent is its name, or "" if it has none."""
    value: NDArray[Any] | None = None


class GraphNode(NamedTuple):
    name: str
    """No other node has the same."""
    op: str
    """With its domain before it, if that is not the default one."""
    inputs: list[str]
    outputs: list[str]
    attributes: dict[str, Any]
    inner: list[str]
    """The operators in its subgraphs."""


class Graph(NamedTuple):
    opset: int
    inputs: dict[str, Declared]
    declared: dict[str, Declared]
    """The initialisers, and those results whose dtype and rank are stated or inferred."""
    nodes: list[GraphNode]


def read_graph(path: Path) -> Graph:
    """ValueError or OSError if the file holds no model. Calls of the model's own functions are written out."""
    try:
        model = onnx.load_model_from_string(path.read_bytes())
    except DecodeError:
        raise ValueError("it is not an ONNX model") from None
    if not model.graph.node:
        raise ValueError("it is not an ONNX model, or has no nodes")
    opset = next((each.version for each in model.opset_import if each.domain in ("", "ai.onnx")), 0)
    constants = {tensor.name: _constant(tensor, path.parent) for tensor in model.graph.initializer}
    for tensor in model.graph.initializer:
        if math.prod(tensor.dims) > SMALL:
            tensor.ClearField("raw_data")  # Each step below would copy the weights.
    with contextlib.suppress(RuntimeError, onnx.checker.ValidationError, onnx.shape_inference.InferenceError):
        model = onnx.inliner.inline_local_functions(model) if model.functions else model
        model = onnx.shape_inference.infer_shapes(model)
    graph, uses = model.graph, Counter(node.name for node in model.graph.node)
    nodes = [
        GraphNode(
            node.name if node.name and uses[node.name] == 1 else next(filter(None, node.output), f"#{index}"),
            node.op_type if node.domain in ("", "ai.onnx") else f"{node.domain}.{node.op_type}",
            list(node.input),
            list(node.output),
            attributes_of(node, path.parent) | implied_attributes(node, opset),
            sorted(set(_inner_operators(node))),
        )
        for index, node in enumerate(graph.node)
    ]
    inputs = _declared(value for value in graph.input if value.name not in constants)
    return Graph(opset, inputs, _declared([*graph.value_info, *graph.output]) | constants, nodes)


def attributes_of(node: Any, folder: Path) -> dict[str, Any]:
    """Text is decoded, and a tensor is a NumPy array. One that is large or cannot be read is only `Declared`."""

    def plain(value: Any) -> Any:
        if isinstance(value, onnx.TensorProto):
            return found if (found := _constant(value, folder)).value is None else found.value
        if isinstance(value, list):
            return list(map(plain, value))
        return value.decode(errors="replace") if isinstance(value, bytes) else value

    return {attribute.name: plain(helper.get_attribute_value(attribute)) for attribute in node.attribute}


def implied_attributes(node: Any, opset: int) -> dict[str, Any]:
    """Those that a call needs to say what the node says by the number of its outputs."""
    equal_parts = node.op_type == "Split" and opset < 18 and not any(node.input[1:])
    return {"num_outputs": len(node.output)} if equal_parts else {}


def _inner_operators(node: Any) -> Iterator[str]:
    for graph in (graph for attribute in node.attribute for graph in (attribute.g, *attribute.graphs)):
        for inner in graph.node:
            yield from (inner.op_type, *_inner_operators(inner))


def _declared(values: Any) -> dict[str, Declared]:
    return {
        value.name: Declared(
            _dtype_name(tensor.elem_type),
            [n.dim_value if n.HasField("dim_value") and n.dim_value >= 0 else n.dim_param for n in tensor.shape.dim],
        )
        for value in values
        if (tensor := value.type.tensor_type).HasField("shape")
    }


def _dtype_name(code: int) -> str:
    is_known = code in helper.get_all_tensor_dtypes() and code != onnx.TensorProto.STRING
    return helper.tensor_dtype_to_np_dtype(code).name if is_known else "string" if code else "unknown"


def _constant(tensor: Any, folder: Path) -> Declared:
    found = Declared(_dtype_name(tensor.data_type), list(tensor.dims))
    if min(tensor.dims, default=0) >= 0 and math.prod(tensor.dims) <= SMALL:
        with contextlib.suppress(*_UNREADABLE):
            if tensor.data_location == onnx.TensorProto.EXTERNAL:
                _load_external(tensor, folder)
            return found._replace(value=np.asarray(numpy_helper.to_array(tensor)))
    return found


def _load_external(tensor: Any, folder: Path) -> None:
    where = {entry.key: entry.value for entry in tensor.external_data}
    path = (folder / where["location"]).resolve()
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        raise ValueError("it is no file in the model's folder")
    with path.open("rb") as file:
        file.seek(int(where.get("offset", 0)))
        tensor.raw_data = file.read(min(max(int(where.get("length", 8 * SMALL)), 0), 8 * SMALL))
    tensor.data_location = onnx.TensorProto.DEFAULT
