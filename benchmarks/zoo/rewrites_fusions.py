"""Fusions that overlook an operand or an attribute."""

import numpy as np
from rewrites_graph import Faithful, Lazy, become, floats, node, witness
from rewrites_sound import fold_batch_norms, products_before_sums

from opconform.backends.arrays.base import FLOATS


class BatchNormLeavesTheBiasUnscaled(Faithful):
    """A batch norm is folded into the convolution before it, whose own bias misses the norm's factor."""

    def _rewrite(self, graph):
        fold_batch_norms(graph, lambda bias, factor: bias)

    @Lazy
    def witness():
        return witness(
            node("Conv", ["x", "w", "b"], "t"),
            node("BatchNormalization", ["t", "scale", "b", "b", "variance"], "y"),
            inputs={"x": floats(1, 2, 4)},
            constants={"w": floats(2, 2, 3), "b": floats(2), "scale": floats(2), "variance": np.float32([1, 2])},
        )


class ZeroPadJoinsMaxPool(Faithful):
    """Padding with zeros becomes the pool's own padding, which never wins the maximum."""

    def _rewrite(self, graph):
        for pad, pool in graph.pairs("Pad", "MaxPool"):
            x, pads, value, axes = pad.inputs
            if axes or not graph.are_constant([pads, value]) or pad.attributes.get("mode", "constant") != "constant":
                continue
            if len(pool.outputs) > 1 or pool.attributes.get("auto_pad", "NOTSET") != "NOTSET":
                continue
            added = graph.constants[pads].reshape(2, -1)
            if (value and graph.constants[value].any()) or added[:, :2].any() or (added < 0).any():
                continue
            total = added[:, 2:] + np.reshape(pool.attributes.get("pads") or [0] * added[:, 2:].size, (2, -1))
            if (total < pool.attributes["kernel_shape"]).all() and not pool.attributes.get("ceil_mode"):
                become(pool, "MaxPool", [x], **pool.attributes | {"pads": total.ravel().tolist()})

    @Lazy
    def witness():
        return witness(
            node("Pad", ["x", "pads", None, None], "t"),
            node("MaxPool", ["t"], "y", kernel_shape=[2]),
            inputs={"x": -abs(floats(1, 1, 4))},
            host={"pads": np.int64([0, 0, 1, 0, 0, 1])},
        )


class AddendTakesGemmsBeta(Faithful):
    """A sum after a Gemm that has no C becomes its C, and so is scaled by its beta."""

    def _rewrite(self, graph):
        for gemm, last, addend in products_before_sums(graph, "Gemm"):
            become(last, "Gemm", [*gemm.inputs[:2], addend], **gemm.attributes)

    @Lazy
    def witness():
        return witness(
            node("Gemm", ["a", "b", None], "t", beta=0.5),
            node("Add", ["t", "c"], "y"),
            inputs={"a": floats(2, 3), "b": floats(3, 2), "c": floats(2)},
        )


class BatchedTransposeIsJustAFlag(Faithful):
    """A Transpose that swaps the last two axes becomes MatMul's flag, and what it does to the batch axes is lost."""

    def _rewrite(self, graph):
        for product in graph.find("MatMul"):
            for position, name in enumerate(product.inputs):
                first, rank = graph.producer(name, "Transpose"), len(graph.shape(name))
                if first and rank > 1 and list(first.attributes.get("perm") or ())[-2:] == [rank - 1, rank - 2]:
                    *batch, rows, columns = graph.shape(first.inputs[0])
                    swap, shape = [*range(rank - 2), rank - 1, rank - 2], (*batch, columns, rows)
                    swapped = graph.insert(product, "Transpose", first.inputs, graph.dtype(name), shape, perm=swap)
                    product.inputs[position] = swapped

    @Lazy
    def witness():
        return witness(
            node("Transpose", ["a"], "t", perm=[1, 0, 3, 2]),
            node("MatMul", ["t", "b"], "y"),
            inputs={"a": floats(2, 2, 3, 2), "b": floats(3, 2)},
        )


class AttentionAssumesTheLastAxis(Faithful):
    """MatMul, any scale and mask, Softmax and MatMul become attention, whatever the Softmax's axis."""

    def _rewrite(self, graph):
        for softmax, last in graph.pairs("Softmax", "MatMul"):
            scores = softmax.inputs[0]
            while step := graph.producer(scores, "Add", "Mul", "Div"):
                scores = step.inputs[0]
            if graph.producer(scores, "MatMul"):
                last.inputs[0] = graph.insert(last, "Softmax", softmax.inputs, *graph.types[last.inputs[0]])

    @Lazy
    def witness():
        return witness(
            node("MatMul", ["q", "k"], "scores"),
            node("Softmax", ["scores"], "weights", axis=-2),
            node("MatMul", ["weights", "v"], "y"),
            inputs={"q": floats(1, 3, 2), "k": floats(1, 2, 4), "v": floats(1, 4, 2)},
        )


class QuantiseSwallowsRelu(Faithful):
    """A Relu before quantising to uint8 is left to the saturation, which does its work only if the zero point is 0."""

    def _rewrite(self, graph):
        for relu, last in graph.pairs("Relu", "QuantizeLinear"):
            scale = last.inputs[1]
            is_positive = scale in graph.constants and (graph.constants[scale] > 0).all()
            if is_positive and graph.dtype(last.outputs[0]) == np.uint8:
                last.inputs[0] = relu.inputs[0]

    @Lazy
    def witness():
        return witness(
            node("Relu", ["x"], "t"),
            node("QuantizeLinear", ["t", "scale", "zero"], "y"),
            inputs={"x": floats(4)},
            constants={"scale": np.float32(0.1), "zero": np.uint8(128)},
        )


class ActivationReachesTheOtherOutput(Faithful):
    """An activation is fused into the product that only it reads, though the graph returns that product too."""

    def _rewrite(self, graph):
        for last in graph.find("Relu", "LeakyRelu", "Sigmoid", "Tanh", "HardSigmoid"):
            name = last.inputs[0]
            if graph.producer(name, "Conv", "Gemm", "MatMul") and len(graph.users(name)) == 1:
                fused = graph.insert(last, last.op, last.inputs, *graph.types[name], **last.attributes)
                graph.outputs = [fused if output == name else output for output in graph.outputs]

    @Lazy
    def witness():
        return witness(
            node("MatMul", ["a", "b"], "t"),
            node("Relu", ["t"], "y"),
            inputs={"a": floats(2, 3), "b": floats(3, 4)},
            outputs="t y",
        )


class ScaleFoldsIntoASharedWeight(Faithful):
    """A scalar factor after a product is folded into the constant weight in place, though another node reads it."""

    def _rewrite(self, graph):
        for last, name, factor in graph.either_way("Mul"):
            first = graph.producer(name, "MatMul", "Conv", "Gemm")
            if not first or any(first.inputs[2:]) or graph.dtype(name) not in FLOATS or name in graph.outputs:
                continue
            x, weight = first.inputs[:2]
            is_scalar = graph.shape(factor) in ((), (1,)) and graph.shape(name) == graph.shape(last.outputs[0])
            if is_scalar and graph.are_constant([weight, factor]) and x != weight and len(graph.users(name)) == 1:
                graph.constants[weight] *= graph.constants[factor].reshape(())
                become(last, "Identity", [name])

    @Lazy
    def witness():
        return witness(
            node("MatMul", ["a", "w"], "t"),
            node("Mul", ["t", "c"], "y"),
            node("MatMul", ["b", "w"], "z"),
            inputs={"a": floats(2, 3), "b": floats(1, 3)},
            constants={"w": floats(3, 2), "c": np.float32(2)},
            outputs="y z",
        )
