"""A graph as a Python function of a backend's own methods, for the compilers that trace one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from ..protocol import Graph

Function: TypeAlias = Callable[..., Sequence[Any]]
"""From tensors to tensors."""


def traced(graph: Graph, backend: Any, compiler: Callable[[Function, list[Any]], Function]) -> Callable[..., list[Any]]:
    """What `compile` returns. `compiler` is given a function and its first operands, once for each set of host inputs.

    The function holds the constants and the host inputs itself, so the compiler sees their values.
    """
    constants = {
        name: array if name in graph.host else backend.from_numpy(array.copy())
        for name, array in graph.constants.items()
    }
    methods = [method_for(backend, node.op) for node in graph.nodes]
    names = [name for name in graph.inputs if name not in graph.host]
    compiled: dict[tuple[bytes, ...], Function] = {}

    def run(*inputs: Any) -> list[Any]:
        given = dict(zip(graph.inputs, inputs, strict=True))
        hosts = {name: value for name, value in given.items() if name in graph.host}

        def function(*tensors: Any) -> list[Any]:
            values = constants | hosts | dict(zip(names, tensors, strict=True))
            for node, method in zip(graph.nodes, methods, strict=True):
                arguments = [_operand(item, values) for item in trimmed(node.inputs)]
                values |= named_results(node.op, node.outputs, method(*arguments, **node.attributes))
            return [values[name] for name in graph.outputs]

        operands, key = [given[name] for name in names], tuple(value.tobytes() for value in hosts.values())
        if key not in compiled:
            compiled[key] = compiler(function, operands)
        return list(compiled[key](*operands))

    return run


def method_for(backend: Any, op: str) -> Any:
    """The backend's method for an operator, however it is spelt."""
    for name in dir(backend):
        if not name.startswith("_") and name.replace("_", "").lower() == op.lower():
            return getattr(backend, name)
    raise NotImplementedError(f"there is no kernel for {op}")


def named_results(op: str, names: Sequence[str | None], returned: Any) -> dict[str, Any]:
    """What an operator's method returned, by the names of a node's outputs."""
    results = list(returned) if isinstance(returned, tuple | list) else [returned]
    if len(results) < len(names):
        raise NotImplementedError(f"the kernel for {op} leaves off an output")
    return {name: result for name, result in zip(names, results, strict=False) if name}


def trimmed(inputs: Iterable[Any]) -> list[Any]:
    """Without the omitted inputs at the end."""
    given = list(inputs)
    while given and given[-1] is None:
        given.pop()
    return given


def _operand(item: str | list[str] | None, values: dict[str, Any]) -> Any:
    if isinstance(item, list):
        return [values[name] for name in item]
    return None if item is None else values[item]
