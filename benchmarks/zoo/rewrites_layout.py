"""Layout operators that are merged, moved or cancelled when they should not be."""

import numpy as np
from rewrites_graph import Faithful, Lazy, become, floats, node, witness


class TransposePassesDequantiseWithoutItsAxis(Faithful):
    """A Transpose moves above a DequantizeLinear, whose scales stay on the axis that they had."""

    def _rewrite(self, graph):
        for first, last in graph.pairs("DequantizeLinear", "Transpose"):
            if not first.attributes.get("block_size"):
                x, *parameters = first.inputs
                shape = graph.shape(last.outputs[0])
                moved = graph.insert(last, "Transpose", [x], graph.dtype(x), shape, **last.attributes)
                become(last, "DequantizeLinear", [moved, *parameters], **first.attributes)

    @Lazy
    def witness():
        return witness(
            node("DequantizeLinear", ["x", "scale", None], "t"),
            node("Transpose", ["t"], "y"),
            inputs={"x": np.int8([[1, 2], [3, 4]])},
            constants={"scale": np.float32([1, 10])},
        )


class ReshapeCopiesAnExtentFromTooFarBack(Faithful):
    """A Reshape skips the change of shape before it, though a 0 in its shape copies an extent of that result."""

    def _rewrite(self, graph):
        for op in ("Reshape", "Flatten", "Squeeze", "Unsqueeze"):
            for first, last in graph.pairs(op, "Reshape"):
                last.inputs[0] = first.inputs[0]

    @Lazy
    def witness():
        return witness(
            node("Reshape", ["x", "inner"], "t"),
            node("Reshape", ["t", "outer"], "y"),
            inputs={"x": floats(2, 6)},
            host={"inner": np.int64([3, 2, 2]), "outer": np.int64([0, -1])},
        )


class ConcatUndoesSplitInAnyOrder(Faithful):
    """A Concat of all the parts of a Split, along its axis, cancels it whatever their order."""

    def _rewrite(self, graph):
        for last in graph.find("Concat"):
            parts, rank = last.inputs[0], len(graph.shape(last.outputs[0]))
            for first in graph.find("Split"):
                if None in first.outputs or sorted(parts) != sorted(first.outputs):
                    continue
                if (first.attributes.get("axis", 0) - last.attributes["axis"]) % rank == 0:
                    become(last, "Identity", [first.inputs[0]])
                    break

    @Lazy
    def witness():
        return witness(
            node("Split", ["x", None], "a b", num_outputs=2),
            node("Concat", [["b", "a"]], "y", axis=0),
            inputs={"x": floats(4)},
        )
