"""The one way to reach a backend. Reproducers carry a copy, so it needs only NumPy and the standard library."""

import inspect
import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ...spec.dtypes import Array
from ..case.layouts import without_spare_bits
from .float_mode import as_backend
from .graphs import Graph, for_a_backend
from .memory import fenced, page_faults, untouched

_DEVICE_FAULT = (
    r"(?i)out of memory|allocate memory|failed to allocate|bad_alloc|resource.exhausted|device.side assert"
    r"|illegal (memory|address|instruction)"
    r"|(?-i:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(cuda|hip|cublas|cudnn|device)[ _]?(error|status|fault|lost)"
)
_GRAPHS_KEPT = 3
ERROR_CLASSES = {ValueError: "InvalidArgument", IndexError: "OutOfRange", NotImplementedError: "Unsupported"}


class Driver:
    """A backend that is a Python object. A handle is whatever it returns, and is released when it is dropped."""

    def __init__(self, make: Callable[[], Any], opset: int | None = None) -> None:
        """A backend that has an `opset` is told of another one there."""
        self.backend = as_backend(make)
        if opset and getattr(self.backend, "opset", opset) != opset:
            self.backend.opset = opset
        self.has_view = getattr(self.backend, "view", None) is not None
        self.has_storage = getattr(self.backend, "storage", None) is not None
        self._signatures: dict[str, inspect.Signature | None] = {}
        self._slack = getattr(self.backend, "reads_ahead", 0)
        self._kept = dict[np.dtype, bool]()
        self._compiled = dict[Hashable, Any]()

    def upload(self, array: Array, fence: bool = True) -> Any:
        """With no `fence`, the backend gets memory from NumPy's own allocator, which it can resize."""
        return self.hand_over(fenced(array, self._slack) if fence else array.copy())

    def hand_over(self, array: Array) -> Any:
        return as_backend(self.backend.from_numpy, array)

    def keeps(self, dtype: np.dtype) -> bool:
        """Whether `from_numpy` and `view` neither copy an array nor go through it, so that its size costs nothing."""
        if dtype not in self._kept:
            self._kept[dtype] = self._shares(untouched(64, dtype)) and self._shares(untouched(1 << 22, dtype))
        return self._kept[dtype]

    def _shares(self, memory: Array) -> bool:
        before = page_faults()
        handle = self.view(self.hand_over(memory), (2,), (memory.size - 1,), 0)
        untouched_still, memory[-1] = page_faults() - before < 512, 1
        return untouched_still and bool(self.read(handle)[-1] == 1)

    def view(self, base: Any, shape: Sequence[int], strides: Sequence[int], offset: int) -> Any:
        """NotImplementedError if the backend declines the layout."""
        return as_backend(self.backend.view, base, shape, strides, offset)

    def read(self, handle: Any) -> Array:
        return without_spare_bits(np.asarray(as_backend(self.backend.to_numpy, handle)))

    def storage(self, handle: Any) -> Hashable:
        name: Hashable = as_backend(self.backend.storage, handle)
        return name

    def call(self, method: str, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        return as_backend(getattr(self.backend, method), *args, **kwargs)

    def run_graph(self, graph: Graph, args: Sequence[Any]) -> Any:
        """Its one output bare, or several as a tuple. The last few graphs are not compiled again."""
        key = repr(graph._replace(constants={})), *(array.tobytes() for array in graph.constants.values())
        key += tuple(v.tobytes() for node in graph.nodes for v in node.attributes.values() if hasattr(v, "tobytes"))
        if key not in self._compiled:
            self._compiled = dict(list(self._compiled.items())[-_GRAPHS_KEPT:])
            self._compiled[key] = as_backend(self.backend.compile, for_a_backend(graph))
        returned = as_backend(self._compiled[key], *args)
        return returned[0] if isinstance(returned, list | tuple) and len(returned) == 1 else returned

    def fits(self, method: str, args: Sequence[Any], kwargs: dict[str, Any], whole: bool = True) -> bool:
        """Whether a method's signature takes these arguments, as far as it can be read."""
        if (signature := self._signature(method)) is None:
            return True
        try:
            (signature.bind if whole else signature.bind_partial)(*args, **kwargs)
        except TypeError:
            return False
        return True

    def has_parameter(self, method: str, name: str) -> bool:
        signature = self._signature(method)
        return signature is not None and name in signature.parameters

    def _signature(self, method: str) -> inspect.Signature | None:
        if method not in self._signatures:
            try:
                self._signatures[method] = inspect.signature(getattr(self.backend, method))
            except (TypeError, ValueError):
                self._signatures[method] = None
        return self._signatures[method]

    def error_class(self, error: BaseException) -> str | None:
        """InvalidArgument, OutOfRange, Unsupported, or Fatal for a lost device or memory; None for any other."""
        declared = {own: ERROR_CLASSES[meant] for own, meant in dict(getattr(self.backend, "errors", {})).items()}
        text = str(error) if type(error) in declared else f"{type(error).__name__} {error}"
        if isinstance(error, MemoryError | SystemExit) or re.search(_DEVICE_FAULT, text):
            return "Fatal"
        known = {TypeError: "InvalidArgument", RuntimeError: "InvalidArgument", RecursionError: None}
        classes = {**known, **ERROR_CLASSES, **declared}
        return next((classes[kind] for kind in type(error).__mro__ if kind in classes), None)
