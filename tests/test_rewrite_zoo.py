"""Each planted rewrite is wrong on its witness, and on no node of it alone; the sound ones are right."""

import copy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from opconform.backends.names import import_attribute

ZOO = Path(__file__).parents[1] / "benchmarks" / "zoo"
REWRITES, Faithful, Optimising = (
    import_attribute(str(ZOO / "rewrites.py"), name) for name in ("REWRITES", "Faithful", "Optimising")
)
evaluate, floats, node, operands, witness = (
    import_attribute(str(ZOO / "rewrites_graph.py"), name)
    for name in ("evaluate", "floats", "node", "operands", "witness")
)


def agrees(backend, case, tolerance):
    pairs = zip(evaluate(backend(), case, calls=2), evaluate(Faithful(), case), strict=True)
    return all(
        (got.shape, got.dtype) == (want.shape, want.dtype)
        and np.allclose(got.astype(float), want.astype(float), tolerance, tolerance, equal_nan=True)
        for got, want in pairs
    )


def single_nodes(case):
    """Each node of a witness as a graph of its own, with its operands fed and as constants."""
    graph = copy.copy(case.graph)
    graph.outputs = [name for each in graph.nodes for name in each.outputs]
    results = evaluate(Faithful(), SimpleNamespace(graph=graph, inputs=case.inputs))
    values = graph.constants | dict(zip(graph.inputs + graph.outputs, case.inputs + results, strict=True))
    for each in graph.nodes:
        host = {name: values[name] for name in operands(each) if name in graph.host}
        tensors = {name: values[name] for name in operands(each) if name not in host}
        yield witness(each, inputs=tensors, host=host, outputs=" ".join(each.outputs))
        yield witness(each, inputs={}, constants=tensors, host=host, outputs=" ".join(each.outputs))


def test_there_are_twenty():
    assert len(REWRITES) == 20


@pytest.mark.parametrize("name", REWRITES)
def test_a_planted_rewrite_is_wrong_only_on_the_whole_witness(name):
    backend = REWRITES[name]
    case = backend.witness
    before = repr(case)
    assert not agrees(backend, case, 2e-4)
    assert repr(case) == before
    assert agrees(Optimising, case, 1e-5)
    assert all(agrees(backend, single, 0) for single in single_nodes(case))


def test_sound_rewrites_change_a_result_by_rounding_at_most():
    case = witness(
        node("Transpose", ["x"], "a", perm=[1, 2, 0]),
        node("Transpose", ["a"], "b", perm=[0, 2, 1]),
        node("Cast", ["b"], "c", to=1),
        node("Cast", ["c"], "d", to=10),
        node("Mul", ["d", "d"], "e"),
        node("Mul", ["d", "d"], "twin"),
        node("Sub", ["e", "d"], "y"),
        inputs={"x": floats(2, 3, 4).astype(np.float16)},
        outputs="y twin",
    )
    assert agrees(Optimising, case, 4e-3)
    assert not agrees(Optimising, case, 0)
