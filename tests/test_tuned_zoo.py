"""Each fault of the tuned zoo shows on its witness, and not on a tiny call. The engine takes no part."""

import ctypes
import importlib
import inspect
import sys
from pathlib import Path

import numpy as np
import pytest

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import FLOATS
from opconform.backends.numpy_backend import NumpyBackend

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
sys.path += [str(BENCHMARKS / "zoo"), str(BENCHMARKS / "tuned_zoo")]

from witnesses import Call, f32, host, i8, i64, operand  # noqa: E402

MODULES = sorted(file.stem for file in (BENCHMARKS / "tuned_zoo").glob("*.py"))
FAULTS = [
    backend
    for module in MODULES
    for backend in vars(importlib.import_module(module)).values()
    if inspect.isclass(backend) and "_tag" in vars(backend)
]
OVERREADS = [backend for backend in FAULTS if backend._tag[1] == ("crash",)]

MATRIX, VECTOR, IMAGE = f32(3, 3), f32(3, between=(1, 2)), f32(1, 3, 4, 4)
TINY = {
    op: call
    for ops, call in [
        ("Gelu Sigmoid Softmax LogSoftmax Transpose ReduceSum ReduceMean ReduceMax ArgMax", Call(MATRIX)),
        ("MatMul Gemm Add Sub Mul PRelu", Call(MATRIX, MATRIX)),
        ("Conv ConvTranspose", Call(IMAGE, f32(3, 3, 2, 2), VECTOR)),
        ("MaxPool AveragePool", Call(IMAGE, kernel_shape=[2, 2])),
        ("GlobalAveragePool", Call(IMAGE)),
        ("LayerNormalization RMSNormalization QuantizeLinear", Call(MATRIX, VECTOR)),
        ("InstanceNormalization", Call(IMAGE, VECTOR, VECTOR)),
        ("BatchNormalization", Call(IMAGE, VECTOR, VECTOR, VECTOR, VECTOR)),
        ("DequantizeLinear", Call(i8(3, 3), VECTOR)),
        ("Cast", Call(MATRIX, to=16)),
        ("CumSum", Call(MATRIX, host(0))),
        ("TopK", Call(MATRIX, host([2]))),
        ("Concat", Call([MATRIX, MATRIX], axis=0)),
        ("Split", Call(MATRIX, num_outputs=3)),
        ("Slice", Call(MATRIX, host([1]), host([3]))),
        ("Pad", Call(MATRIX, host([1, 1, 1, 1]))),
        ("Gather", Call(MATRIX, i64(2, between=(0, 3)))),
        ("ScatterND", Call(MATRIX, i64(1, 1, between=(0, 3)), f32(1, 3))),
        ("DepthToSpace", Call(f32(1, 4, 2, 2), blocksize=2)),
        ("Where", Call(operand(bool, 3, 3, between=(0, 2)), MATRIX, MATRIX)),
    ]
    for op in ops.split()
}


def method_of(backend):
    (name,) = [name for name, member in vars(backend).items() if inspect.isfunction(member)]
    return name


def outputs(backend, method, call):
    inputs, attrs = call.build()
    result = getattr(backend(), method)(*inputs, **attrs)
    return [y.data for y in ([result] if isinstance(result, Tensor) else result)]


def both_results(backend, call):
    """Pairs of the fault's and the reference's outputs, which agree in shape and dtype."""
    method = method_of(backend)
    pairs = list(zip(outputs(backend, method, call), outputs(NumpyBackend, method, call), strict=True))
    assert all((got.shape, got.dtype) == (right.shape, right.dtype) for got, right in pairs)
    return pairs


def differs(got, right, op):
    """By over 2% of a value plus 0.1% of the largest, which no rounding explains; or at all, if it must be exact."""
    if op == "Cast" or right.dtype not in FLOATS:
        return not np.array_equal(got, right)
    got, right = got.astype(np.float64), right.astype(np.float64)
    return not np.allclose(got, right, rtol=0.02, atol=0.001 * abs(right).max())


def test_there_are_eighty_faults_with_names_of_their_own():
    assert len({backend.__name__ for backend in FAULTS}) == len(FAULTS) == 80
    assert not set(MODULES) & {file.stem for file in (BENCHMARKS / "zoo").glob("*.py")}


@pytest.mark.parametrize("backend", FAULTS)
def test_a_fault_overrides_its_operator_and_is_right_on_a_tiny_call(backend):
    (op,), _ = backend._tag
    assert method_of(backend).replace("_", "") == op.lower()
    assert all(np.array_equal(*pair) for pair in both_results(backend, TINY[op]))


@pytest.mark.parametrize("backend", [backend for backend in FAULTS if backend not in OVERREADS])
def test_a_fault_is_wrong_on_its_witness(backend):
    (op,), _ = backend._tag
    assert any(differs(*pair, op) for pair in both_results(backend, backend.witness))


@pytest.mark.parametrize("backend", OVERREADS)
def test_an_overread_crosses_the_end_of_an_input_and_leaves_the_result_right(backend, monkeypatch):
    loads = []
    monkeypatch.setattr(ctypes, "string_at", lambda address, size: loads.append((address, address + size)))
    inputs, attrs = backend.witness.build()
    getattr(backend(), method_of(backend))(*inputs, **attrs)
    ends = [x.data.ctypes.data + x.data.nbytes for x in inputs]
    assert any(start < end < stop for start, stop in loads for end in ends)
    assert all(np.array_equal(*pair) for pair in both_results(backend, backend.witness))
