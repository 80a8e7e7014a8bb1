"""Every ONNX operator as a method, on any runtime that can run a model; and a graph as one model."""

import contextlib
import functools
import importlib
import inspect
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import onnx
from numpy.typing import NDArray

from ..names import BackendUnavailableError
from ..protocol import Graph
from ..rules.dtypes import ALL_DTYPES
from .onnx_models import (
    Feeds,
    Node,
    build,
    build_graph,
    describe,
    feeds_of,
    flattened,
    operators,
    opset_for,
    schema_of,
    with_output_types,
    with_static_inputs,
)

PreparedModel = Callable[[Feeds], Sequence[Any]]

_SESSIONS_KEPT = 256
_UNSUPPORTED = re.compile("NotImplemented|Unimplemented|Unsupported|NotSupported|NotSupposedToImplement")
_MODULE_MEMBERS = (
    *("dtypes", "opset", "validates", "reads_ahead", "threadsafe"),
    *("flushes_subnormals", "signatures", "static_only"),
)
"""The optional members that `onnx@MODULE` takes from the module as they are."""


class SingleNodeBackend(ABC):
    """Tensors are NumPy arrays. A subclass says how its runtime turns a model into a session."""

    inplace = False
    opset: int | None = None
    _device = "cpu"

    def from_numpy(self, array: NDArray[Any]) -> NDArray[Any]:
        return array

    def to_numpy(self, tensor: Any) -> NDArray[Any]:
        return np.asarray(tensor)

    def versions(self) -> dict[str, str]:
        return {"device": self._device, "onnx": onnx.__version__}

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *operators()]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in operators():
            raise AttributeError(name)
        return functools.partial(self._call, name)

    @classmethod
    @abstractmethod
    def _open(cls, model: Any, device: str) -> PreparedModel: ...

    def _run(self, node: Node, feeds: Feeds) -> Sequence[Any]:
        with self._declining():
            return _session(self._open, self._device, node)(feeds)

    @contextlib.contextmanager
    def _declining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._means_unsupported(error):
                raise NotImplementedError(str(error)) from error
            raise

    def _means_unsupported(self, error: Exception) -> bool:
        """ONNX has no class for a missing kernel, so runtimes have their own, known only by their names."""
        return bool(_UNSUPPORTED.search(type(error).__name__))

    def _call(self, op: str, /, *inputs: Any, outputs: list[str] | None = None, **attributes: Any) -> Any:
        """Runtimes pick another kernel when optional outputs are asked for, so a call for all is run both ways."""
        arrays = [None if x is None else np.asarray(x) for x in flattened(inputs)]
        schema = schema_of(op, opset := opset_for(op, self.opset))

        def run(places: Iterable[int]) -> list[Any]:
            return list(self._run(describe(op, opset, arrays, attributes, places), feeds_of(arrays)))

        if op == "Split":
            return run(range(_split_parts(arrays, attributes)))
        if outputs:
            places = [n for n, each in enumerate(schema.outputs) if each.name in outputs or n < schema.min_output]
            given = dict(zip(places, run(places), strict=False))
            return tuple(given.get(place) for place in range(len(schema.outputs)))
        needed, offered = _output_counts(schema, arrays, attributes)
        results = run(range(needed))
        if offered > needed:
            with contextlib.suppress(NotImplementedError):
                results += run(range(offered))[needed:]
        return results[0] if len(results) == 1 else tuple(results)


class CompilingBackend(SingleNodeBackend):
    """A runtime that optimises a model as it loads it, and so is also given graphs, constants and static extents."""

    static_only = False
    _needs_output_types = True

    def compile(self, graph: Graph) -> Callable[..., list[Any]]:
        model, names = build_graph(graph, self.opset), list(graph.inputs)
        with self._declining():
            prepared = self._deploy(model)

        def run(*inputs: Any) -> list[Any]:
            with self._declining():
                return list(prepared(dict(zip(names, map(np.asarray, inputs), strict=True))))

        return run

    def _deploy(self, model: Any) -> PreparedModel:
        return self._open(model, self._device)

    def _run(self, node: Node, feeds: Feeds) -> Sequence[Any]:
        if self.static_only:
            node = with_static_inputs(node, feeds)
        return super()._run(with_output_types(node, feeds) if self._needs_output_types else node, feeds)


class InferenceBackend(CompilingBackend):
    """A runtime that converts a whole model ahead of time, for known extents, and trusts the model to be valid."""

    validates = False
    static_only = True
    signatures = 100


@contextlib.contextmanager
def converting(error_class: type[Exception], cause: Callable[[str], str]) -> Iterator[None]:
    """Decline a model that a runtime cannot convert. `cause` picks what matters from the runtime's message."""
    try:
        yield
    except error_class as error:
        raise NotImplementedError(cause(str(error))) from error


class OnnxBackend(CompilingBackend):
    """`onnx@package.module`: a module with the `prepare` function of `onnx.backend.base.Backend`."""

    def __init__(self, device: str = "") -> None:
        if not device:
            raise BackendUnavailableError("name the runtime's backend module too: onnx@package.module")
        if not callable(getattr(importlib.import_module(device), "prepare", None)):
            raise BackendUnavailableError(f"{device} has no `prepare`, so it is not an ONNX backend")
        self._device, module = device, sys.modules[device]
        # A package may have a submodule that is called `dtypes` or `errors`.
        self._members = {name: value for name, value in vars(module).items() if not inspect.ismodule(value)}
        self.errors = {Exception: ValueError, NotImplementedError: NotImplementedError}
        self.errors |= self._members.get("errors", {})
        for member in self._members.keys() & _MODULE_MEMBERS:
            setattr(self, member, self._members[member])

    def versions(self) -> dict[str, str]:
        package = self._device.partition(".")[0]
        found = super().versions() | {package: str(getattr(sys.modules[package], "__version__", "unknown"))}
        return found | dict(self._members.get("versions", dict)())

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        runtime = importlib.import_module(device)
        if hasattr(runtime, "is_compatible") and not runtime.is_compatible(model):
            raise NotImplementedError(f"{device} calls the model incompatible")
        prepared = runtime.prepare(model)
        return lambda feeds: list(prepared.run(list(feeds.values())))


class OnnxReferenceBackend(SingleNodeBackend):
    """`onnx.reference`: the evaluator that ships with ONNX. It rejects a call with whatever NumPy raises."""

    dtypes = ALL_DTYPES
    errors: ClassVar[dict[type[Exception], type[Exception]]] = dict.fromkeys(
        (ArithmeticError, AssertionError, KeyError, onnx.checker.ValidationError, onnx.shape_inference.InferenceError),
        ValueError,
    )

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        from onnx.reference import ReferenceEvaluator

        return functools.partial(ReferenceEvaluator(model).run, None)


@functools.lru_cache(maxsize=_SESSIONS_KEPT)
def _session(open_: Callable[[Any, str], PreparedModel], device: str, node: Node) -> PreparedModel:
    return open_(build(node), device)


def _split_parts(arrays: Sequence[NDArray[Any] | None], attributes: Mapping[str, Any]) -> int:
    """A call that asks for no parts gets a node with one, which leaves the runtime to object."""
    split = arrays[1] if len(arrays) > 1 else None
    return max(1, (attributes.get("num_outputs") or 0) if split is None else split.size)


def _output_counts(
    schema: Any, arrays: Sequence[NDArray[Any] | None], attributes: Mapping[str, Any]
) -> tuple[int, int]:
    """How many outputs the node must have, and how many it may have."""
    if schema.name == "BatchNormalization":
        return (3, 3) if attributes.get("training_mode") else (1, 1)
    if schema.name == "Attention" and any(cache is not None for cache in arrays[4:6]):
        return 3, 4
    return max(1, schema.min_output), len(schema.outputs)
