"""What the rewrites share: a graph that can be edited, a backend that runs it, and witnesses."""

import copy
import functools
import itertools
from types import SimpleNamespace

import numpy as np

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.spec.catalogue import Catalogue


def node(op, inputs, outputs, **attributes):
    """A node; `outputs` is names with spaces between them."""
    return SimpleNamespace(op=op, inputs=inputs, attributes=attributes, outputs=outputs.split())


def operands(node):
    """The names that a node reads."""
    names = itertools.chain.from_iterable(item if isinstance(item, list) else [item] for item in node.inputs)
    return [name for name in names if name is not None]


def become(node, op, inputs, **attributes):
    """Make a node compute its outputs in another way."""
    node.op, node.inputs, node.attributes = op, inputs, attributes


class EditableGraph:
    """A copy of a graph. A rewrite changes the last node of its pattern, and `prune` drops what that leaves unused."""

    def __init__(self, graph):
        self.nodes = copy.deepcopy(list(graph.nodes))
        self.inputs, self.outputs = list(graph.inputs), list(graph.outputs)
        self.constants = {name: np.array(array) for name, array in graph.constants.items()}
        self.types, self.host = dict(graph.types), set(graph.host)

    def dtype(self, name):
        return np.dtype(self.types[name][0])

    def shape(self, name):
        return tuple(self.types[name][1])

    def find(self, *ops):
        return [node for node in self.nodes if node.op in ops]

    def producer(self, name, *ops):
        """The node whose first output is `name`, if it is one of `ops`."""
        return next((node for node in self.find(*ops) if node.outputs[0] == name), None)

    def users(self, name):
        return [node for node in self.nodes if name in operands(node)]

    def pairs(self, first, second):
        """Each node of op `second` whose first input comes from one of op `first`, after that one."""
        for node in self.find(second):
            if before := self.producer(node.inputs[0], first):
                yield before, node

    def either_way(self, op):
        """Each node of a commutative operator, with its two inputs in both orders."""
        for node in self.find(op):
            for a, b in itertools.permutations(node.inputs):
                if node.op == op:
                    yield node, a, b

    def are_constant(self, names):
        return all(name is None or name in self.constants for name in names)

    def declare(self, dtype, shape):
        """A name for a new value."""
        name = f"rewritten/{len(self.types)}"
        self.types[name] = np.dtype(dtype), tuple(shape)
        return name

    def constant(self, values, dtype):
        array = np.array(values).astype(dtype)
        name = self.declare(dtype, array.shape)
        self.constants[name] = array
        return name

    def insert(self, before, op, inputs, dtype, shape, **attributes):
        """Add a node just before another, and return the name of its output."""
        name = self.declare(dtype, shape)
        position = next(index for index, other in enumerate(self.nodes) if other is before)
        self.nodes.insert(position, node(op, inputs, name, **attributes))
        return name

    def prune(self):
        needed, kept = set(self.outputs), []
        for node in reversed(self.nodes):
            if needed.intersection(node.outputs):
                kept.append(node)
                needed.update(operands(node))
        self.nodes = kept[::-1]


@functools.cache
def _method(op):
    return Catalogue()[op].method


class Faithful(NumpyBackend):
    """Runs a graph as it stands."""

    def compile(self, graph):
        graph = EditableGraph(graph)
        with np.errstate(all="ignore"):
            self._rewrite(graph)
        graph.prune()
        constants = self._constant_handles(graph)

        def run(*inputs):
            values = constants | dict(zip(graph.inputs, inputs, strict=True))
            with np.errstate(all="ignore"):
                for node in graph.nodes:
                    self._execute(graph, node, values)
            return [values[name] for name in graph.outputs]

        return run

    def _rewrite(self, graph):
        """Change the graph in place."""

    def _constant_handles(self, graph):
        return {
            name: array if name in graph.host else self.from_numpy(array) for name, array in graph.constants.items()
        }

    def _execute(self, graph, node, values):
        """Add a node's outputs to `values`."""
        arguments = [
            [values[name] for name in item] if isinstance(item, list) else None if item is None else values[item]
            for item in node.inputs
        ]
        results = getattr(self, _method(node.op))(*arguments, **node.attributes)
        for name, result in zip(node.outputs, _flat(results), strict=False):
            if name is not None:
                values[name] = result.data if name in graph.host and isinstance(result, Tensor) else result


def _flat(results):
    return [part for item in results for part in _flat(item)] if isinstance(results, tuple | list) else [results]


def floats(*shape):
    """Float32 values of both signs, none of them round."""
    return (3 * np.sin(1.0 + 2.0 * np.arange(np.prod(shape, dtype=int)))).reshape(shape).astype(np.float32)


def witness(*nodes, inputs, constants=None, host=None, outputs="y"):
    """A graph with the arrays to feed it. `host` holds the constants that are host values."""
    constants = {name: np.asarray(value) for name, value in ((constants or {}) | (host or {})).items()}
    graph = SimpleNamespace(
        nodes=list(nodes),
        inputs=list(inputs),
        constants=constants,
        outputs=[name for node in nodes for name in node.outputs],
        types={},
        host=set(host or ()),
        static=True,
    )
    arrays = [np.asarray(array) for array in inputs.values()]
    results = evaluate(Faithful(), SimpleNamespace(graph=graph, inputs=arrays))
    values = constants | dict(zip(graph.inputs + graph.outputs, arrays + results, strict=True))
    graph.types = {name: (array.dtype, array.shape) for name, array in values.items()}
    graph.outputs = outputs.split()
    return SimpleNamespace(graph=graph, inputs=arrays)


def evaluate(backend, witness, calls=1):
    """A backend's outputs on a witness, as arrays: those of the last of `calls` calls to one compilation."""
    run = backend.compile(witness.graph)
    for _ in range(calls):
        results = run(*[backend.from_numpy(array.copy()) for array in witness.inputs])
    return [backend.to_numpy(result) for result in results]


class Lazy:
    """A class attribute that is made when it is read, so that importing a zoo runs no graph."""

    def __init__(self, make):
        self.make = make

    def __get__(self, instance, owner):
        return self.make()
