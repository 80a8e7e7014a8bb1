"""Graphs as a backend's `compile` gets them, for the tests of the adapters."""

from types import SimpleNamespace

import numpy as np


def node(op, inputs, outputs, **attributes):
    return SimpleNamespace(op=op, inputs=inputs, outputs=outputs, attributes=attributes)


def graph(nodes, inputs, constants, outputs, host=(), static=True):
    """`inputs`, `constants` and `outputs` are arrays by name."""
    types = {name: (array.dtype, array.shape) for name, array in (inputs | constants | outputs).items()}
    return SimpleNamespace(
        nodes=nodes,
        inputs=list(inputs),
        constants=constants,
        outputs=list(outputs),
        types=types,
        host=set(host),
        static=static,
    )


X = np.arange(-3, 3, dtype=np.float32).reshape(2, 3)
W = np.arange(12, dtype=np.float32).reshape(3, 4)


def layer_results(x):
    clipped = np.minimum(x @ W, 20)
    return {"flat": np.concatenate([clipped, x], 1).reshape(-1), "clipped": clipped}


def layer(static=True):
    """It has constants, a host value, an omitted input, a variadic one, and an output that another node reads."""
    nodes = [
        node("MatMul", ["x", "w"], ["product"]),
        node("Clip", ["product", None, "high"], ["clipped"]),
        node("Concat", [["clipped", "x"]], ["joined"], axis=1),
        node("Reshape", ["joined", "shape"], ["flat"]),
    ]
    constants = {"w": W, "high": np.array(20, np.float32), "shape": np.array([-1])}
    return graph(nodes, {"x": X}, constants, layer_results(X), ["shape"], static)


def assert_runs_the_layer(backend, static=True):
    run = backend.compile(layer(static))
    for x in (X, X + 1):
        for got, expected in zip(run(backend.from_numpy(x.copy())), layer_results(x).values(), strict=True):
            np.testing.assert_array_equal(backend.to_numpy(got), expected, strict=True)
