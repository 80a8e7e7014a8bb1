"""Rewrites that change a result by rounding at most, and the backend that applies them."""

import itertools

import numpy as np
from rewrites_graph import Faithful, become, operands

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import FLOATS, HALVES
from opconform.backends.rules.normalisation import EPSILON

FLOAT32 = 1
"""Its number in Cast's `to`."""
FUSED_IN_FLOAT32 = ("Add", "Sub", "Mul", "Neg", "Abs", "Relu", "Sigmoid", "Tanh")


def fold_constants(backend, graph):
    """Compute the inner nodes that read only constants, and return the names of their results."""
    values, folded = backend._constant_handles(graph), set()
    for node in list(graph.nodes):
        if graph.are_constant(operands(node)) and not set(node.outputs) & set(graph.outputs):
            Faithful._execute(backend, graph, node, values)
            for name in filter(None, node.outputs):
                graph.constants[name] = np.array(
                    values[name].data if isinstance(values[name], Tensor) else values[name]
                )
                folded.add(name)
            graph.nodes = [other for other in graph.nodes if other is not node]
    return folded


def merge_twins(graph, key=dict):
    """A node copies the result of an earlier one with the same inputs and the same `key` of its attributes."""
    for first, second in itertools.combinations(graph.nodes, 2):
        if (first.op, first.inputs) != (second.op, second.inputs) or len(first.outputs + second.outputs) != 2:
            continue
        attributes = key(first.attributes), key(second.attributes)
        has_arrays = any(isinstance(value, np.ndarray) for value in attributes[0].values())
        if not has_arrays and repr(attributes[0]) == repr(attributes[1]):
            become(second, "Identity", [first.outputs[0]])


def fold_batch_norms(graph, scale_bias=np.multiply):
    """Fold each batch norm with constant statistics into the constant weights of the Conv before it."""
    for conv, norm in graph.pairs("Conv", "BatchNormalization"):
        (x, w, bias), dtype = conv.inputs, graph.dtype(conv.outputs[0])
        if norm.attributes.get("training_mode") or dtype in HALVES:
            continue
        if not graph.are_constant([w, bias, *norm.inputs[1:]]):
            continue
        scale, shift, mean, variance = (graph.constants[name].astype(np.float64) for name in norm.inputs[1:])
        factor = scale / np.sqrt(variance + norm.attributes.get("epsilon", EPSILON))
        weights = (graph.constants[w].T * factor).T
        offset = shift - mean * factor + (scale_bias(graph.constants[bias], factor) if bias else 0)
        if _is_moderate(factor) and _is_moderate(weights) and _is_moderate(offset):
            become(norm, "Conv", [x, graph.constant(weights, dtype), graph.constant(offset, dtype)], **conv.attributes)


def _is_moderate(array):
    """Whether the values are far from both overflow and underflow."""
    return ((array == 0) | ((abs(array) > 1e-10) & (abs(array) < 1e10))).all()


def products_before_sums(graph, op):
    """Each float product of two matrices, the Add that reads it, and an addend that could be Gemm's C."""
    for last, name, addend in graph.either_way("Add"):
        product = graph.producer(name, op)
        if product and not any(product.inputs[2:]) and graph.dtype(name) in FLOATS:
            are_matrices = all(len(graph.shape(operand)) == 2 for operand in product.inputs[:2])
            if are_matrices and graph.shape(name) == graph.shape(last.outputs[0]):
                yield product, last, addend


def fuse_biases(graph):
    for op in ("MatMul", "Gemm"):
        for product, last, addend in products_before_sums(graph, op):
            become(last, "Gemm", [*product.inputs[:2], addend], **product.attributes | {"beta": 1.0})


def compose_transposes(graph):
    for first, last in graph.pairs("Transpose", "Transpose"):
        backwards = range(len(graph.shape(first.inputs[0])))[::-1]
        inner, outer = (node.attributes.get("perm") or backwards for node in (first, last))
        become(last, "Transpose", list(first.inputs), perm=[inner[axis] for axis in outer])


def merge_reshapes(graph):
    for first, last in graph.pairs("Reshape", "Reshape"):
        if last.inputs[1] in graph.constants and graph.constants[last.inputs[1]].all():
            last.inputs[0] = first.inputs[0]


def skip_widening_casts(graph):
    for first, last in graph.pairs("Cast", "Cast"):
        if graph.dtype(first.inputs[0]) in HALVES and graph.dtype(first.outputs[0]) in FLOATS - HALVES:
            last.inputs[0] = first.inputs[0]


def fuse_halves_in_float32(graph):
    """Two elementwise nodes on 16-bit floats become one loop, which does not round the value between them."""

    def widened(name, before):
        return graph.insert(before, "Cast", [name], np.float32, graph.shape(name), to=FLOAT32)

    def in_float32(node, inputs, before):
        return graph.insert(before, node.op, inputs, np.float32, graph.shape(node.outputs[0]))

    for last in graph.find(*FUSED_IN_FLOAT32):
        between, *others = last.inputs
        first = graph.producer(between, *FUSED_IN_FLOAT32)
        if first and graph.dtype(between) in HALVES:
            unrounded = in_float32(first, [widened(name, last) for name in first.inputs], last)
            result = in_float32(last, [unrounded, *(widened(name, last) for name in others)], last)
            become(last, "CastLike", [result, first.inputs[0]])


class Optimising(Faithful):
    """Applies every sound rewrite."""

    def _rewrite(self, graph):
        fold_constants(self, graph)
        merge_twins(graph)
        compose_transposes(graph)
        merge_reshapes(graph)
        skip_widening_casts(graph)
        fold_batch_norms(graph)
        fuse_biases(graph)
        fuse_halves_in_float32(graph)
