"""ONNX Runtime, on one execution provider."""

import ctypes
import difflib
import functools
from typing import Any, ClassVar

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as native

from ..names import BackendUnavailableError
from ..rules.dtypes import ALL_DTYPES
from .onnx_backend import CompilingBackend, PreparedModel
from .onnx_models import Feeds, build, describe

_CPU = "CPUExecutionProvider"
_FATAL_ONLY = 4
_THREADS = 3
"""Of a compiled graph. It is fixed so that a failure repeats elsewhere, and odd so that work splits unevenly."""
_PROVIDER_OPTIONS = {"CUDAExecutionProvider": {"use_tf32": "0"}}
"""By default CUDA multiplies float32 with 10 bits of mantissa."""
_PACKED = {"int4": 4, "uint4": 4, "float4_e2m1fn": 4, "int2": 2, "uint2": 2}
"""The dtypes of which the runtime keeps several to a byte, with their bits."""
_REJECTIONS = (native.Fail, native.InvalidArgument, native.InvalidGraph, native.RuntimeException)
_NO_KERNEL = (
    "fallback to CPU EP has been explicitly disabled",
    "data type is not supported with",
    "only supports precision",
    "Unsupported pooling size",
    "Unsupported value attribute datatype",
    "is under development and support for this is limited",
)
"""How a missing kernel is worded where it is not raised as `NotImplemented`."""


class OnnxRuntimeBackend(CompilingBackend):
    """`onnxruntime@PROVIDER`. What the provider cannot run is unsupported: the CPU never stands in for it."""

    errors: ClassVar[dict[type[Exception], type[Exception]]] = dict.fromkeys(_REJECTIONS, ValueError)
    _needs_output_types = False
    _optimisation = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL

    def __init__(self, device: str = _CPU) -> None:
        onnxruntime.disable_telemetry_events()
        self._device = _provider(device)
        # The runtime has no 6-bit floats, and its CPU provider no standard operator on 4-bit ones.
        lacked = ("float6_", "float4_") if self._device == _CPU else ("float6_",)
        self.dtypes = tuple(name for name in ALL_DTYPES if not name.startswith(lacked))
        if self._device != _CPU:
            _require_started(self._device)

    def versions(self) -> dict[str, str]:
        return super().versions() | {"onnxruntime": onnxruntime.__version__}

    def _means_unsupported(self, error: Exception) -> bool:
        return super()._means_unsupported(error) or any(words in str(error) for words in _NO_KERNEL)

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        """Each session would own a pool of threads, and many are kept, so they compute in the caller's thread."""
        options = cls._options(device)
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        return functools.partial(_run, _inference_session(model, device, options))

    def _deploy(self, model: Any) -> PreparedModel:
        options = self._options(self._device)
        options.intra_op_num_threads = _THREADS
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return functools.partial(_run, _inference_session(model, self._device, options))

    @classmethod
    def _options(cls, provider: str) -> Any:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = cls._optimisation
        if provider != _CPU:
            options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
        return options


class UnoptimisedBackend(OnnxRuntimeBackend):
    """`onnxruntime.unoptimised`: no graph is rewritten, which tells a fault of the optimiser from one of a kernel."""

    _optimisation = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL


def _provider(name: str) -> str:
    """The full name of an available provider: `cuda` stands for `CUDAExecutionProvider`."""
    available: dict[str, str] = {_short(provider): provider for provider in onnxruntime.get_available_providers()}
    if _short(name) in available:
        return available[_short(name)]
    known = [_short(provider) for provider in onnxruntime.get_all_providers()]
    close = [] if _short(name) in known else difflib.get_close_matches(_short(name), known, 1)
    hint = f" Did you mean {close[0]}?" if close else ""
    raise BackendUnavailableError(f"this onnxruntime has no provider {name!r}, only {', '.join(available)}.{hint}")


def _short(provider: str) -> str:
    return provider.lower().removesuffix("executionprovider")


def _require_started(provider: str) -> None:
    """A provider is listed as available even if its device or its libraries are missing."""
    model = build(describe("Relu", 13, [np.zeros(1, np.float32)], {}, [0]))
    if provider not in _inference_session(model, provider, onnxruntime.SessionOptions()).get_providers():
        raise BackendUnavailableError(f"onnxruntime could not start {provider}; is its device or a library missing?")


def _inference_session(model: Any, provider: str, options: Any) -> Any:
    options.log_severity_level = _FATAL_ONLY
    providers = [(provider, _PROVIDER_OPTIONS.get(provider, {}))]
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers, enable_fallback=False)


def _run(session: Any, feeds: Feeds) -> list[NDArray[Any]]:
    values = {name: _to_value(array) for name, array in feeds.items()}
    return [_to_array(value) for value in session.run_with_ort_values(None, values)]


def _to_value(array: NDArray[Any]) -> Any:
    if array.dtype.type.__module__ == "numpy":
        return onnxruntime.OrtValue.ortvalue_from_numpy(array)
    code = onnx.helper.np_dtype_to_tensor_dtype(array.dtype)
    if array.dtype.name not in _PACKED:
        return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(array.view(f"u{array.itemsize}"), code)
    value = onnxruntime.OrtValue.ortvalue_from_shape_and_type(list(array.shape), code)
    if array.size:
        packed = _packed(array.view(np.uint8), _PACKED[array.dtype.name])
        ctypes.memmove(value.data_ptr(), packed.ctypes.data, packed.size)
    return value


def _to_array(value: Any) -> NDArray[Any]:
    """Copies the bytes, since `OrtValue.numpy` knows only NumPy's own dtypes."""
    array = np.empty(value.shape(), onnx.helper.tensor_dtype_to_np_dtype(value.element_type()))
    if array.size and array.itemsize == 1 and (bits := _PACKED.get(array.dtype.name)):
        packed = np.frombuffer(ctypes.string_at(value.data_ptr(), -(-array.size * bits // 8)), np.uint8)
        codes = packed[:, None] >> np.arange(0, 8, bits, dtype=np.uint8) & (2**bits - 1)
        array[...] = codes.ravel()[: array.size].view(array.dtype).reshape(array.shape)
    elif array.size:
        ctypes.memmove(array.ctypes.data, value.data_ptr(), array.nbytes)
    return array


def _packed(codes: NDArray[np.uint8], bits: int) -> NDArray[np.uint8]:
    """In row-major order, the first element of each byte in its lowest bits."""
    padded = np.pad(codes.ravel() & (2**bits - 1), (0, -codes.size % (8 // bits))).reshape(-1, 8 // bits)
    packed: NDArray[np.uint8] = (padded << np.arange(0, 8, bits, dtype=np.uint8)).sum(1, np.uint8)
    return packed
