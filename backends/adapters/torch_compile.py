"""The torch backend's kernels under `torch.compile`. A call that would run eagerly is declined."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._inductor.compile_fx import compile_fx
from torch.fx.experimental.proxy_tensor import make_fx
from torch.utils import _pytree as pytree

from ..counters import CounterKernels
from ..protocol import Graph
from ..pytorch import TorchBackend
from ..pytorch.base import TorchBase
from ..pytorch.variables import VariableKernels
from .tracing import Function, traced

_OPERATORS = frozenset(dir(TorchBackend)) - {*dir(TorchBase), *dir(CounterKernels), *dir(VariableKernels)}
"""The methods of the operators that keep no state."""


class TorchCompileBackend(TorchBase):
    """`torch.compile@DEVICE`, with Inductor."""

    inplace = False
    validates = False
    threadsafe = False
    static_only = True
    signatures = 10
    view = storage = None  # type: ignore[assignment]

    def __init__(self, device: str = "cpu") -> None:
        super().__init__(device)
        self._kernels = TorchBackend(device)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *_OPERATORS]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _OPERATORS:
            raise AttributeError(name)
        return functools.partial(self._call, name)

    def compile(self, graph: Graph) -> Callable[..., list[Any]]:
        return traced(graph, self._at_opset(), _compiled)

    def _at_opset(self) -> TorchBackend:
        self._kernels.opset = self.opset
        return self._kernels

    def _call(self, name: str, /, *inputs: Any, **attributes: Any) -> Any:
        """A call outside a graph is compiled too."""
        leaves, structure = pytree.tree_flatten(inputs)
        operands = [leaf for leaf in leaves if isinstance(leaf, Tensor)]

        def function(*tensors: Tensor) -> Any:
            given = iter(tensors)
            arguments = pytree.tree_unflatten((next(given) if isinstance(x, Tensor) else x for x in leaves), structure)
            return getattr(self._at_opset(), name)(*arguments, **attributes)

        return _compiled(function, operands)(*operands)


def _compiled(function: Function, operands: list[Tensor]) -> Function:
    """The kernels check their operands with NumPy, which would break Dynamo's graph, so they are traced first.

    Each trace is new code to Dynamo, so none meets its limit of recompilations.
    """
    try:
        module = make_fx(function, tracing_mode="fake", _allow_non_fake_inputs=True)(*map(Tensor.detach, operands))
    except Exception as error:
        raise NotImplementedError(f"the kernel cannot be traced: {_first_line(error)}") from error
    inductor = _Inductor()
    compiled = torch.compile(module.forward, backend=inductor, fullgraph=True, dynamic=False)

    def run(*tensors: Tensor) -> Sequence[Any]:
        before = inductor.calls
        try:
            results: Sequence[Any] = compiled(*map(Tensor.detach, tensors))
        except torch._dynamo.exc.TorchDynamoException as error:
            raise NotImplementedError(f"it cannot be compiled: {_first_line(error)}") from error
        if inductor.calls == before:
            raise NotImplementedError("torch.compile ran no compiled code")
        return results

    return run


class _Inductor:
    """The default backend of `torch.compile`, which counts the calls of what it has compiled."""

    def __init__(self) -> None:
        self.calls = 0

    def __call__(self, module: torch.fx.GraphModule, examples: list[Tensor]) -> Callable[..., Any]:
        compiled: Any = compile_fx(module, examples)

        def counted(*tensors: Tensor) -> Any:
            self.calls += 1
            return compiled(*tensors)

        return counted


def _first_line(error: Exception) -> str:
    cause = getattr(error, "inner_exception", error)
    return f"{type(cause).__name__}: {str(cause).strip().partition(chr(10))[0]}"
