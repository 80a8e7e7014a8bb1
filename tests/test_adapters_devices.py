"""What the built-in backends declare on devices that are not at hand."""

import types

import numpy as np
import pytest

from opconform.backends import load
from opconform.conformance.drive.driver import Driver


def test_torch_on_metal_has_no_float64_and_declines_a_kernel_that_needs_it(monkeypatch):
    torch = pytest.importorskip("torch")
    on_the_cpu = Driver(lambda: load("torch"))
    monkeypatch.setattr(torch, "empty", lambda *_, device: types.SimpleNamespace(device=torch.device(device)))
    on_metal = Driver(lambda: load("torch@mps"))
    assert {"float32", "bfloat16", "int64"} <= set(on_metal.backend.dtypes)
    assert not {"float64", "float8_e5m2"} & set(on_metal.backend.dtypes)
    error = TypeError("Cannot convert a MPS Tensor to float64 dtype")
    assert (on_metal.error_class(error), on_the_cpu.error_class(error)) == ("Unsupported", "InvalidArgument")


@pytest.mark.parametrize(("version", "has_it"), [("2.1.1", False), ("2.1.2", True)])
def test_cupy_has_bfloat16_only_with_a_numpy_that_allows_it(monkeypatch, version, has_it):
    cupy = pytest.importorskip("cupy")
    monkeypatch.setattr(cupy, "empty", np.empty)
    monkeypatch.setattr(np, "__version__", version)
    assert ("bfloat16" in load("cupy").dtypes) == has_it
