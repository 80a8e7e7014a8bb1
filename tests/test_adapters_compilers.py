"""What the adapters to compilers and inference engines do themselves: compile, decline, and never fall back."""

import subprocess
import sys

import numpy as np
import pytest
from graphs_by_hand import X, assert_runs_the_layer, graph, node

from opconform.backends import BackendUnavailableError, load

ENGINES = ("openvino", "opencv", "tract")


def backend_called(name):
    """Without `importorskip`, which would import OpenVINO before its telemetry is off."""
    try:
        return load(name)
    except BackendUnavailableError as error:
        if "ModuleNotFoundError" not in str(error):
            raise
        pytest.skip(str(error))


def alone(op, x, y, **attributes):
    return graph([node(op, ["x"], ["y"], **attributes)], {"x": x}, {}, {"y": y})


@pytest.mark.parametrize("name", [*ENGINES, "jax", pytest.param("torch.compile", marks=pytest.mark.slow)])
def test_a_graph_is_compiled_once_and_run_on_new_data(name):
    assert_runs_the_layer(backend_called(name))


@pytest.mark.parametrize("name", ENGINES)
def test_an_engine_s_methods_run_too(name):
    assert backend_called(name).Neg(X).tolist() == (-X).tolist()


@pytest.mark.parametrize("name", ENGINES)
def test_an_operator_that_an_engine_lacks_is_declined_in_one_line(name):
    pytest.importorskip("onnx", minversion="1.24")
    backend = backend_called(name)
    with pytest.raises(NotImplementedError, match=r"LogCumSumExp|[Uu]nimplemented") as declined:
        backend.compile(alone("LogCumSumExp", X, X, axis=1))(X)
    assert "\n" not in str(declined.value)


def test_tract_declines_a_dtype_that_a_kernel_lacks_and_returns_extents_as_int64():
    backend, wide = backend_called("tract"), X.astype(np.float64)
    with pytest.raises(NotImplementedError, match="F64"):
        backend.compile(alone("Sigmoid", wide, wide))(wide)
    (shape,) = backend.compile(alone("Shape", X, np.array(X.shape)))(X)
    np.testing.assert_array_equal(shape, np.array([2, 3]), strict=True)


def test_openvino_is_imported_without_its_telemetry():
    backend_called("openvino")
    code = (
        "import sys; from opconform.backends import load; load('openvino');"
        "print(sys.modules['openvino.tools.ovc.telemetry_utils'].tm.__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip().endswith("telemetry_stub")


def test_openvino_names_its_devices():
    backend_called("openvino")
    with pytest.raises(BackendUnavailableError, match="no device 'abacus' here, only CPU"):
        load("openvino@abacus")


def test_jit_compiles_anew_for_another_host_input():
    backend, shape = backend_called("jax"), np.array([3, 2])
    nodes = [node("Reshape", ["x", "shape"], ["y"])]
    run = backend.compile(graph(nodes, {"x": X, "shape": shape}, {}, {"y": X.reshape(shape)}, ["shape"]))
    assert [run(backend.from_numpy(X), np.array(each))[0].shape for each in ([3, 2], [1, 6])] == [(3, 2), (1, 6)]


def test_jit_takes_traced_indices_and_declines_a_shape_that_depends_on_data():
    backend, indices = backend_called("jax"), np.array([-1])
    gather = graph([node("Gather", ["x", "indices"], ["y"])], {"x": X, "indices": indices}, {}, {"y": X[1:]})
    assert backend.compile(gather)(*map(backend.from_numpy, (X, indices)))[0].tolist() == X[1:].tolist()
    with pytest.raises(NotImplementedError, match="depend on data"):
        backend.compile(alone("NonZero", X, np.array(X.nonzero())))(backend.from_numpy(X))


@pytest.mark.slow
def test_torch_compile_never_runs_eagerly(monkeypatch):
    backend = backend_called("torch.compile")
    import torch

    x = backend.from_numpy(X)
    with torch._dynamo.config.patch(recompile_limit=1):
        assert [backend.neg(x[:, :n]).shape[1] for n in (1, 2, 3)] == [1, 2, 3]
    with torch.compiler.set_stance("force_eager"):
        for call in (lambda: backend.neg(x), lambda: backend.compile(alone("Neg", X, X))(x)):
            with pytest.raises(NotImplementedError, match="ran no compiled code"):
                call()
    monkeypatch.setattr(backend._kernels, "abs", lambda x: -x if x.min() < 0 else x)
    with pytest.raises(NotImplementedError, match="cannot be traced"):
        backend.abs(x)
    assert not hasattr(backend, "count_up")
