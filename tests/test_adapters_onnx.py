"""What the ONNX adapters themselves do: models, sessions, providers, and unsupported against rejected."""

import sys
import types

import ml_dtypes
import numpy as np
import pytest
from graphs_by_hand import X, assert_runs_the_layer, graph, layer, node

from opconform.backends import BackendUnavailableError, load
from opconform.conformance.drive.driver import Driver

onnx = pytest.importorskip("onnx")


@pytest.fixture
def ort():
    return pytest.importorskip("onnxruntime")


@pytest.fixture(params=["onnx.reference", "onnxruntime"])
def backend(request):
    pytest.importorskip(request.param)
    return load(request.param)


@pytest.fixture
def runtime(request, monkeypatch):
    """A module with the standard interface, which checks and keeps each model that it prepares."""
    from onnx.reference import ReferenceEvaluator

    module = types.ModuleType(f"runtime_for_{request.node.originalname}")
    module.models = []

    def prepare(model):
        onnx.checker.check_model(model, full_check=True)
        module.models.append(model)
        evaluator = ReferenceEvaluator(model)
        return types.SimpleNamespace(
            run=lambda inputs: evaluator.run(None, dict(zip(evaluator.input_names, inputs, strict=True)))
        )

    module.prepare = prepare
    monkeypatch.setitem(sys.modules, module.__name__, module)
    return module


def ones(*shape, dtype=np.float32):
    return np.ones(shape, dtype)


def outcome(backend, call):
    try:
        call()
    except Exception as error:
        return Driver(lambda: backend).error_class(error)
    return "accepted"


def test_the_methods_are_the_operators_of_every_opset(backend):
    assert {"Add", "RMSNormalization", "Swish"} <= set(dir(backend))
    assert not any(hasattr(backend, name) for name in ("Upsample", "PrependDim"))


def test_split_has_as_many_outputs_as_the_call_asks_for(backend):
    assert [len(part) for part in backend.Split(ones(5), np.array([1, 0, 4]))] == [1, 0, 4]
    assert [len(part) for part in backend.Split(ones(5), num_outputs=2)] == [3, 2]
    assert [len(part) for part in backend.Split(ones(5), num_outputs=1)] == [5]


def test_optional_outputs_are_returned_where_they_apply(backend):
    y, indices = backend.MaxPool(np.array([[[[1, 3]]]], np.float32), kernel_shape=[1, 2])
    assert (y.item(), indices.dtype, indices.shape) == (3, np.int64, y.shape)
    assert backend.BatchNormalization(ones(1, 2), *[ones(2)] * 4).shape == (1, 2)


def test_omitted_and_variadic_inputs_keep_their_places(backend):
    assert backend.Clip(np.float32([-5, 5]), None, np.float32(2)).tolist() == [-5, 2]
    assert backend.Concat([ones(1), ones(2)], axis=0).shape == (3,)


@pytest.mark.parametrize("shape", [(), (0, 2), (2, 3)])
def test_bfloat16_goes_in_and_out(backend, shape):
    x = np.full(shape, -1.5, ml_dtypes.bfloat16)
    y = backend.to_numpy(backend.Identity(backend.from_numpy(x)))
    assert (y.dtype, y.shape, y.tobytes()) == (x.dtype, x.shape, x.tobytes())


def test_a_session_serves_every_extent_and_instance(runtime):
    for size in (1, 2, 3):
        load(f"onnx@{runtime.__name__}").LeakyRelu(ones(size), alpha=0.5)
    assert len(runtime.models) == 1
    assert load(f"onnx@{runtime.__name__}").LeakyRelu(-ones(1), alpha=2).item() == -2


def test_outputs_are_declared_with_their_own_dtype_and_rank(runtime):
    backend = load(f"onnx@{runtime.__name__}")
    backend.Reshape(ones(4), np.array([2, 2]))
    backend.IsNaN(ones(4))
    declared = [model.graph.output[0].type.tensor_type for model in runtime.models]
    assert [(each.elem_type, len(each.shape.dim)) for each in declared] == [(1, 2), (9, 1)]


def test_a_standard_runtime_declines_in_its_own_ways(runtime):
    backend = load(f"onnx@{runtime.__name__}")
    for name, meaning in [("UnsupportedOp", "Unsupported"), ("BadModel", "InvalidArgument")]:

        def prepare(model, name=name):
            raise type(name, (Exception,), {})

        runtime.prepare = prepare
        assert outcome(backend, lambda: backend.Neg(ones(1))) == meaning
    runtime.is_compatible = lambda model: False
    assert outcome(backend, lambda: backend.Neg(ones(1))) == "Unsupported"


@pytest.mark.parametrize(("name", "cause"), [("onnx", "name the runtime"), ("onnx@json", "no `prepare`")])
def test_a_module_that_is_no_runtime_is_unavailable(name, cause):
    with pytest.raises(BackendUnavailableError, match=cause):
        load(name)


@pytest.mark.parametrize(
    "call",
    [lambda backend, x: backend.Tan(x), lambda backend, x: backend.ScatterND(x, np.array([[0]]), x, reduction="add")],
    ids=["Tan", "ScatterND"],
)
def test_a_missing_kernel_is_unsupported(ort, call):
    backend = load("onnxruntime")
    result = outcome(backend, lambda: call(backend, ones(1, dtype=ml_dtypes.bfloat16)))
    if result == "accepted":
        pytest.skip("this onnxruntime has the kernel")
    assert result == "Unsupported"


def test_a_bad_call_is_rejected(ort):
    backend = load("onnxruntime")
    assert outcome(backend, lambda: backend.Add(ones(2), ones(3))) == "InvalidArgument"


@pytest.mark.parametrize("name", ["onnxruntime", "onnxruntime@cpu", "onnxruntime@CPUExecutionProvider"])
def test_a_provider_has_a_short_name(ort, name):
    assert load(name).versions()["device"] == "CPUExecutionProvider"


def test_an_absent_provider_is_unavailable(ort, monkeypatch):
    monkeypatch.setattr(ort, "get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(BackendUnavailableError, match="no provider 'cuda', only cpu"):
        load("onnxruntime@cuda")
    with pytest.raises(BackendUnavailableError, match="Did you mean cuda"):
        load("onnxruntime@cudaa")


def test_a_provider_that_does_not_start_is_unavailable(ort, monkeypatch):
    real = ort.InferenceSession
    monkeypatch.setattr(ort, "get_available_providers", lambda: ["CUDAExecutionProvider", "CPUExecutionProvider"])
    monkeypatch.setattr(ort, "InferenceSession", lambda model, *_, **__: real(model, None, ["CPUExecutionProvider"]))
    with pytest.raises(BackendUnavailableError, match="could not start CUDAExecutionProvider"):
        load("onnxruntime@cuda")


def test_cuda_is_asked_for_true_float32(ort, monkeypatch):
    asked = []

    def session(model, options, providers, **_):
        asked.extend(providers)
        return types.SimpleNamespace(get_providers=lambda: ["CUDAExecutionProvider"])

    monkeypatch.setattr(ort, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(ort, "InferenceSession", session)
    load("onnxruntime@cuda").compile(layer())
    assert asked == [("CUDAExecutionProvider", {"use_tf32": "0"})] * 2


@pytest.mark.parametrize("static", [True, False])
def test_a_graph_is_one_model_with_initialisers(runtime, static):
    assert_runs_the_layer(load(f"onnx@{runtime.__name__}"), static)
    (model,) = runtime.models
    assert [each.name for each in model.graph.initializer] == ["w", "high", "shape"]
    (x,) = model.graph.input
    assert [extent.dim_value for extent in x.type.tensor_type.shape.dim] == ([2, 3] if static else [0, 0])


def test_a_graph_may_leave_out_an_output_and_hold_a_late_operator(runtime):
    backend = load(f"onnx@{runtime.__name__}")
    norm = node("LayerNormalization", ["x", "scale", None], ["y", None, "inverse"], epsilon=0.0)
    run = backend.compile(graph([norm], {"x": X}, {"scale": ones(3)}, {"inverse": ones(2, 1)}))
    np.testing.assert_allclose(run(X), [np.full((2, 1), 1.5**0.5)], rtol=1e-6)
    backend.compile(graph([node("Swish", ["x"], ["y"])], {"x": X}, {}, {"y": X}))
    assert [model.opset_import[0].version for model in runtime.models] == [23, 24]


def test_the_reference_evaluator_does_not_compile():
    assert not hasattr(load("onnx.reference"), "compile")


def test_a_module_has_every_optional_member_that_it_declares(runtime):
    members = {"dtypes": ["float32"], "opset": 17, "validates": False, "signatures": 7, "static_only": True}
    vars(runtime).update(members, errors={KeyError: NotImplementedError}, versions=lambda: {"device": "npu"})
    backend = load(f"onnx@{runtime.__name__}")
    assert {name: getattr(backend, name) for name in members} == members
    assert backend.versions()["device"] == "npu"
    assert outcome(backend, lambda: {}["kernel"]) == "Unsupported"


@pytest.mark.parametrize(("name", "level"), [("onnxruntime", "ENABLE_ALL"), ("onnxruntime.unoptimised", "DISABLE_ALL")])
def test_onnxruntime_compiles_with_threads_and_its_arena(ort, monkeypatch, name, level):
    real, options = ort.InferenceSession, []
    monkeypatch.setattr(
        ort, "InferenceSession", lambda *given, **more: options.append(given[1]) or real(*given, **more)
    )
    assert_runs_the_layer(load(name))
    (used,) = options
    assert used.intra_op_num_threads > 1
    assert used.enable_cpu_mem_arena
    assert used.graph_optimization_level.name == f"ORT_{level}"
