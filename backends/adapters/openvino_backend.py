"""OpenVINO, through its ONNX front end."""

import re
import sys
from typing import Any

from ..names import BackendUnavailableError
from .onnx_backend import InferenceBackend, PreparedModel, converting

# Importing openvino reports the import to Intel. If its telemetry package cannot be imported, it uses an empty stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
import openvino  # noqa: E402

_CORE = openvino.Core()
_CONFIGURATION = {"EXECUTION_MODE_HINT": "ACCURACY", "INFERENCE_PRECISION_HINT": "f32"}
"""By default it computes float32 in 16 bits on any device that can."""
_FRAMING = r"^(Summary:|-- Conversion is failed|Exception from|FrontEnd API|Model wasn't)"


class OpenVinoBackend(InferenceBackend):
    """`openvino@DEVICE`."""

    dtypes = ("float32", "float16", "int32", "int8", "uint8", "bool")
    """Its plugins compute any other in one of these: int64 as int32, and float64 as float32."""

    def __init__(self, device: str = "CPU") -> None:
        self._device = device.upper()
        try:
            _CORE.get_property(self._device, "FULL_DEVICE_NAME")
        except RuntimeError:
            found = ", ".join(_CORE.available_devices)
            raise BackendUnavailableError(f"OpenVINO has no device {device!r} here, only {found}") from None

    def versions(self) -> dict[str, str]:
        return super().versions() | {"device": self._device.lower(), "openvino": openvino.__version__.partition("-")[0]}

    def _means_unsupported(self, error: Exception) -> bool:
        return "is not supported yet" in str(error)

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        with converting(RuntimeError, _cause):
            compiled = _CORE.compile_model(_CORE.read_model(model.SerializeToString()), device, _CONFIGURATION)
        names = [value.name for value in model.graph.input]

        return lambda feeds: compiled.create_infer_request().infer([feeds[name] for name in names]).to_tuple()


def _cause(message: str) -> str:
    """The last line that says more than where the error passed."""
    lines = [line.strip(" -") for line in message.splitlines() if line.strip() and not re.search(_FRAMING, line)]
    return lines[-1] if lines else message
