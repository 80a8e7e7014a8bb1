"""What an ONNX node holds, as the plain values that a backend is called with."""

from typing import Any

import onnx
from onnx import helper, numpy_helper


def attributes_of(node: Any) -> dict[str, Any]:
    """Text is decoded, and a tensor is a NumPy array."""
    return {attribute.name: _plain(helper.get_attribute_value(attribute)) for attribute in node.attribute}


def _plain(value: Any) -> Any:
    if isinstance(value, onnx.TensorProto):
        return numpy_helper.to_array(value)
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def implied_attributes(node: Any, opset: int) -> dict[str, Any]:
    """Those that a call needs to say what the node says by the number of its outputs."""
    equal_parts = node.op_type == "Split" and opset < 18 and not any(node.input[1:])
    return {"num_outputs": len(node.output)} if equal_parts else {}
