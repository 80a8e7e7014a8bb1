"""What the Array API, JAX and TensorFlow adapters do themselves: convert, translate and decline."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from opconform.backends import BackendUnavailableError, load
from opconform.conformance.drive.driver import Driver

VECTOR = np.array([1, 2, 3], np.int32)
needs_numpy_s_namespace = pytest.mark.skipif(np.__array_api_version__ < "2023.12", reason="needs NumPy 2.1")


@pytest.fixture(params=[pytest.param("numpy", marks=needs_numpy_s_namespace), "array_api_strict", "jax"])
def backend(request):
    pytest.importorskip(request.param)
    return load("array_api@numpy" if request.param == "numpy" else request.param)


@pytest.fixture
def tensorflow():
    pytest.importorskip("tensorflow")
    return load("tensorflow")


def outcome(backend, method, *inputs, **attributes):
    try:
        return backend.to_numpy(method(*inputs, **attributes)).tolist()
    except Exception as error:
        return Driver(lambda: backend).error_class(error)


@pytest.mark.parametrize(
    ("name", "advice"), [("array_api", "array_api@module.name"), ("array_api@json", "not an Array API namespace")]
)
def test_a_namespace_is_needed(name, advice):
    with pytest.raises(BackendUnavailableError, match=advice):
        load(name)


def test_every_declared_dtype_survives_the_round_trip(backend):
    assert {"bool", "int64", "uint64", "float64"} <= set(backend.dtypes)
    for dtype in backend.dtypes:
        assert backend.to_numpy(backend.from_numpy(np.ones((), dtype))).dtype == dtype


def test_an_unspecified_call_is_declined_and_an_invalid_one_rejected(backend):
    x, first, beyond = (backend.from_numpy(array) for array in (VECTOR, np.array([0]), np.array([3])))
    assert outcome(backend, backend.gather, x, first) == [1]
    assert outcome(backend, backend.gather, x, beyond) == "Unsupported"
    assert outcome(backend, backend.add, x, backend.from_numpy(VECTOR[:2])) == "InvalidArgument"


def test_a_reduction_keeps_the_dtype_and_takes_no_axes_for_all(backend):
    x, none = backend.from_numpy(VECTOR), np.zeros(0, np.int64)
    assert backend.to_numpy(backend.reduce_sum(x)).dtype == np.int32
    assert outcome(backend, backend.reduce_sum, x, none) == [6]
    assert outcome(backend, backend.reduce_sum, x, none, noop_with_empty_axes=1) == [1, 2, 3]


@needs_numpy_s_namespace
def test_a_missing_function_or_dtype_is_unsupported(monkeypatch):
    backend = load("array_api@numpy")
    assert outcome(backend, backend.cast, VECTOR, to=16) == "Unsupported"
    monkeypatch.delattr(np, "reciprocal")
    assert outcome(backend, backend.reciprocal, np.ones(1)) == "Unsupported"


def test_count_up_to_writes_its_tensor_and_stops_at_the_limit(tensorflow):
    ref = tensorflow.from_numpy(np.array(4, np.int64))
    assert [outcome(tensorflow, tensorflow.count_up_to, ref, limit=5) for _ in range(2)] == [4, "OutOfRange"]
    assert tensorflow.to_numpy(ref) == 5


def test_it_is_the_kernel_that_demands_a_scalar(tensorflow):
    with pytest.raises(Exception, match="input is not a scalar"):
        tensorflow.count_up_to(tensorflow.from_numpy(VECTOR), limit=5)


def test_threads_share_one_ref_variable(tensorflow):
    ref = tensorflow.from_numpy(np.array(0, np.int32))
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda limit: outcome(tensorflow, tensorflow.count_up_to, ref, limit=limit), range(20, 28))
    assert sorted(counts) == list(range(8))
