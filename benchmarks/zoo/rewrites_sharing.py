"""Results and buffers that are shared when they should not be."""

import numpy as np
from rewrites_graph import Faithful, Lazy, floats, node, witness
from rewrites_sound import fold_constants, merge_twins

from opconform.backends.arrays import Tensor

IN_PLACE = ("Relu", "Neg", "Abs", "Exp", "Sigmoid", "Tanh", "Sqrt", "Add", "Sub", "Mul", "Div")
VIEWS = ("Reshape", "Flatten", "Squeeze", "Unsqueeze", "Identity")


class TwinsDifferInAFloatAttribute(Faithful):
    """Nodes with the same inputs are merged by a key that leaves out their float attributes."""

    def _rewrite(self, graph):
        merge_twins(graph, lambda attributes: {k: v for k, v in attributes.items() if not isinstance(v, float)})

    @Lazy
    def witness():
        return witness(
            node("LeakyRelu", ["x"], "y", alpha=0.1),
            node("LeakyRelu", ["x"], "z", alpha=0.5),
            inputs={"x": floats(4)},
            outputs="y z",
        )


class _ReusesBuffers(Faithful):
    """An elementwise node writes over its first input, if that is an inner value that no later node reads."""

    def _execute(self, graph, node, values):
        super()._execute(graph, node, values)
        if node.op not in IN_PLACE:
            return
        source, target = node.inputs[0], node.outputs[0]
        is_dead = graph.users(source)[-1] is node and source not in graph.outputs
        if is_dead and graph.types[source] == graph.types[target] and self._is_inner(graph, source):
            values[source].data[...] = values[target].data

    def _is_inner(self, graph, name):
        return any(name in node.outputs for node in graph.nodes)


class BufferIsReusedUnderALiveView(_ReusesBuffers):
    """A change of shape is a view of an inner value, but does not keep its buffer from being written over."""

    def _execute(self, graph, node, values):
        super()._execute(graph, node, values)
        if node.op in VIEWS and self._is_inner(graph, node.inputs[0]):
            source, target = node.inputs[0], node.outputs[0]
            values[target] = Tensor(values[source].data.reshape(graph.shape(target)))

    @Lazy
    def witness():
        return witness(
            node("Neg", ["x"], "t"),
            node("Flatten", ["t"], "y", axis=0),
            node("Relu", ["t"], "z"),
            inputs={"x": floats(2, 2)},
            outputs="y z",
        )


class FoldedConstantIsWrittenOver(_ReusesBuffers):
    """Buffers are planned before constants are folded, so the first call spoils a folded one for the next."""

    def _rewrite(self, graph):
        graph.folded = fold_constants(self, graph)

    def _is_inner(self, graph, name):
        return name in graph.folded or super()._is_inner(graph, name)

    @Lazy
    def witness():
        return witness(
            node("Neg", ["c"], "t"),
            node("Add", ["t", "x"], "y"),
            inputs={"x": floats(3)},
            constants={"c": np.float32([1, 2, 3])},
        )
