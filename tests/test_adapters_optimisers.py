"""An ONNX optimiser as a backend: the reference runs whatever it makes of a model."""

import inspect

import numpy as np
import pytest
from graphs_by_hand import X, assert_runs_the_layer, graph, layer, node

from opconform.backends.numpy_backend import NumpyBackend
from opconform.spec.catalogue import Catalogue

onnx = pytest.importorskip("onnx")

from opconform.backends.adapters.onnx_models import operators  # noqa: E402
from opconform.backends.adapters.onnx_optimiser import OnnxOptimiser, is_host  # noqa: E402
from opconform.backends.adapters.tracing import method_for  # noqa: E402


def optimiser(change):
    def optimise(model):
        change(model.graph)
        return model

    return type("Mine", (OnnxOptimiser,), {"optimise": optimise})()


def test_an_unchanged_model_gives_the_reference_s_results():
    assert_runs_the_layer(optimiser(lambda _: None))


def test_einsum_gets_its_operands_as_a_list():
    product = graph([node("Einsum", [["x", "x"]], ["y"], equation="ij,ij->i")], {"x": X}, {}, {"y": X[:, 0]})
    assert optimiser(lambda _: None).compile(product)(X)[0].tolist() == [14, 5]


def test_a_wrong_rewrite_shows_in_the_results():
    backend = optimiser(lambda graph: setattr(graph.node[0], "op_type", "Abs"))
    (y,) = backend.compile(graph([node("Relu", ["x"], ["y"])], {"x": X}, {}, {"y": X}))(X)
    assert y.tolist() == np.abs(X).tolist()


def test_a_broken_model_is_an_error_and_another_domain_is_declined():
    with pytest.raises(ValueError, match="Clip reads product, which nothing gives"):
        optimiser(lambda graph: graph.node.pop(0)).compile(layer())(X)
    with pytest.raises(NotImplementedError, match="no mine"):
        optimiser(lambda graph: setattr(graph.node[0], "domain", "mine")).compile(layer())(X)


@pytest.mark.slow
def test_the_reference_s_annotations_name_the_host_inputs_of_the_specs():
    catalogue, reference = Catalogue(), NumpyBackend()
    for spec in (catalogue[name] for name in catalogue if catalogue[name].op in operators()):
        parameters = inspect.signature(method_for(reference, spec.op)).parameters.values()
        assert list(map(is_host, parameters))[: len(spec.inputs)] == [item.host for item in spec.inputs], spec.op


@pytest.mark.parametrize(("module", "function"), [("onnxslim", "slim"), ("onnxscript.optimizer", "optimize")])
def test_a_published_optimiser_fits(module, function):
    class Published(OnnxOptimiser):
        optimise = getattr(pytest.importorskip(module), function)

    assert_runs_the_layer(Published())
    assert module.partition(".")[0] in Published().versions()
