"""Algebraic identities that do not always hold."""

import numpy as np
from rewrites_graph import Faithful, Lazy, become, floats, node, witness

from opconform.backends.arrays.base import FLOATS
from opconform.backends.rules.movement import cast_type


class TwoClipsIntersect(Faithful):
    """Two clips become one to the intersection of their ranges, even where those do not meet."""

    def _rewrite(self, graph):
        for first, second in graph.pairs("Clip", "Clip"):
            (x, *inner), (_, *outer) = first.inputs, second.inputs
            if graph.are_constant(inner + outer):
                low = self._tighter(graph, np.maximum, inner[0], outer[0])
                second.inputs = [x, low, self._tighter(graph, np.minimum, inner[1], outer[1])]

    def _tighter(self, graph, choose, a, b):
        if a is None or b is None:
            return a or b
        return graph.constant(choose(graph.constants[a], graph.constants[b]), graph.dtype(a))

    @Lazy
    def witness():
        return witness(
            node("Clip", ["x", "a", "b"], "t"),
            node("Clip", ["t", "c", "d"], "y"),
            inputs={"x": floats(4)},
            constants=dict(zip("abcd", np.float32([0, 1, 2, 3]), strict=True)),
        )


class NeutralOperandDropsItsBroadcast(Faithful):
    """An inner sum with zeros, or product with ones, is dropped even if the constant widens the shape."""

    def _rewrite(self, graph):
        for op, neutral in (("Add", 0), ("Mul", 1)):
            for last, x, c in graph.either_way(op):
                is_inner = last.outputs[0] not in graph.outputs
                if is_inner and c in graph.constants and (graph.constants[c] == neutral).all():
                    become(last, "Identity", [x])

    @Lazy
    def witness():
        return witness(
            node("Mul", ["x", "ones"], "t"),
            node("ReduceSum", ["t", None], "y", keepdims=0),
            inputs={"x": floats(3)},
            constants={"ones": np.ones((2, 3), np.float32)},
        )


class NearlyOneIsOne(Faithful):
    """An inner product with a scalar, or quotient by one, is dropped if the scalar is within 0.001 of 1."""

    def _rewrite(self, graph):
        quotients = [(last, *last.inputs) for last in graph.find("Div")]
        for last, x, c in [*graph.either_way("Mul"), *quotients]:
            is_scalar = c in graph.constants and graph.shape(c) in ((), (1,))
            keeps_shape = graph.shape(x) == graph.shape(last.outputs[0])
            is_inner = last.outputs[0] not in graph.outputs
            if is_scalar and keeps_shape and is_inner and abs(float(graph.constants[c].item()) - 1) < 1e-3:
                become(last, "Identity", [x])

    @Lazy
    def witness():
        return witness(
            node("Mul", ["x", "c"], "t"),
            node("Neg", ["t"], "y"),
            inputs={"x": floats(4)},
            constants={"c": np.float32(1.0009)},
        )


class ReciprocalOfAnIntegerIsExact(Faithful):
    """`(1 / x) * z` becomes `z / x`, for integers too."""

    def _rewrite(self, graph):
        for last, quotient, z in graph.either_way("Mul"):
            if first := graph.producer(quotient, "Div"):
                one, x = first.inputs
                is_one = one in graph.constants and (graph.constants[one] == 1).all()
                if is_one and graph.shape(x) == graph.shape(quotient):
                    become(last, "Div", [z, x])

    @Lazy
    def witness():
        return witness(
            node("Div", ["one", "x"], "t"),
            node("Mul", ["t", "z"], "y"),
            inputs={"x": np.int32([2, 3]), "z": np.int32([10, 20])},
            constants={"one": np.int32(1)},
        )


OPPOSITES = {"Less": "GreaterOrEqual", "Greater": "LessOrEqual", "LessOrEqual": "Greater", "GreaterOrEqual": "Less"}


class NegatedComparisonForgetsNan(Faithful):
    """`not a < b` becomes `a >= b`, and so on."""

    def _rewrite(self, graph):
        for op, opposite in OPPOSITES.items():
            for first, last in graph.pairs(op, "Not"):
                become(last, opposite, first.inputs)

    @Lazy
    def witness():
        return witness(
            node("Less", ["a", "b"], "t"),
            node("Not", ["t"], "y"),
            inputs={"a": np.float32([1, np.nan]), "b": floats(2)},
        )


class CastThereAndBackJudgedByWidth(Faithful):
    """A cast and its way back cancel if the type between is no narrower, even from floats to integers."""

    def _rewrite(self, graph):
        for first, last in graph.pairs("Cast", "Cast"):
            source, between = graph.dtype(first.inputs[0]), graph.dtype(first.outputs[0])
            returns = np.dtype(cast_type(last.attributes["to"])) == source
            if returns and source in FLOATS and between.itemsize >= source.itemsize:
                become(last, "Identity", [first.inputs[0]])

    @Lazy
    def witness():
        return witness(node("Cast", ["x"], "t", to=6), node("Cast", ["t"], "y", to=1), inputs={"x": floats(4)})
