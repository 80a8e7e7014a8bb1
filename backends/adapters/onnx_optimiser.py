"""An ONNX optimiser as a backend. The reference runs the optimised model, so any fault is the optimiser's."""

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, get_args, get_origin

import numpy as np
from onnx import numpy_helper

from ..arrays import Tensor
from ..numpy_backend import NumpyBackend
from ..rules import Host
from ..rules.dtypes import USUAL_DTYPES
from .onnx_backend import CompilingBackend, PreparedModel
from .onnx_models import Feeds
from .onnx_reading import attributes_of, implied_attributes
from .tracing import method_for, named_results


class OnnxOptimiser(CompilingBackend):
    """A subclass sets `optimise` to a function from a `ModelProto` to a `ModelProto`."""

    optimise: ClassVar[Callable[[Any], Any]]
    dtypes = USUAL_DTYPES
    validates = False
    threadsafe = False
    signatures = 100

    def versions(self) -> dict[str, str]:
        package = type(self).optimise.__module__.partition(".")[0]
        version = getattr(sys.modules.get(package), "__version__", None)
        return super().versions() | ({package: str(version)} if version else {})

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        return functools.partial(_evaluate, cls.optimise(model))


def _evaluate(model: Any, feeds: Feeds) -> list[Host]:
    reference = NumpyBackend()
    reference.opset = next(each.version for each in model.opset_import if each.domain in ("", "ai.onnx"))
    values = feeds | {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.domain not in ("", "ai.onnx"):
            raise NotImplementedError(f"the reference has no {node.domain}.{node.op_type}")
        if missing := [name for name in node.input if name and name not in values]:
            raise ValueError(f"the optimised model's {node.op_type} reads {missing[0]}, which nothing gives")
        values |= _results(reference, node, values)
    return [values[value.name] for value in model.graph.output]


def is_host(parameter: inspect.Parameter) -> bool:
    """Whether a parameter of one of the reference's methods takes a NumPy array, and not a handle."""
    return any(get_origin(each) is np.ndarray for each in (parameter.annotation, *get_args(parameter.annotation)))


def _results(reference: NumpyBackend, node: Any, values: Feeds) -> Feeds:
    method, opset = method_for(reference, node.op_type), reference.opset or 0
    arrays = [values[name] if name else None for name in node.input]
    operands: list[Any] = [None if array is None else reference.from_numpy(array) for array in arrays]
    for place, parameter in enumerate(list(inspect.signature(method).parameters.values())[: len(arrays)]):
        if is_host(parameter):
            operands[place] = arrays[place]
        elif get_origin(parameter.annotation) in (list, Sequence):
            operands[place:] = [operands[place:]]
            break
    tensors = {each.name: numpy_helper.to_array(each.t) for each in node.attribute if each.HasField("t")}
    attributes = attributes_of(node, Path()) | tensors | implied_attributes(node, opset)
    results = named_results(node.op_type, node.output, method(*operands, **attributes))
    return {name: result.data if isinstance(result, Tensor) else np.asarray(result) for name, result in results.items()}
