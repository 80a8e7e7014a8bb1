"""tract, Sonos's inference engine."""

import tempfile
from pathlib import Path
from typing import Any, ClassVar

import tract

from ..rules.dtypes import USUAL_DTYPES
from .onnx_backend import InferenceBackend, PreparedModel, converting


class TractBackend(InferenceBackend):
    dtypes = tuple(name for name in USUAL_DTYPES if name != "bfloat16")
    errors: ClassVar[dict[type[Exception], type[Exception]]] = {tract.TractError: ValueError}

    def versions(self) -> dict[str, str]:
        return super().versions() | {"tract": tract.version()}

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        with tempfile.TemporaryDirectory() as folder, converting(tract.TractError, _cause):
            path = Path(folder, "model.onnx")
            path.write_bytes(model.SerializeToString())
            loaded = tract.onnx().load(path)
            for place in range(loaded.output_count()):
                loaded.set_output_fact(place, None)  # It would take the names of the extents for unknowns of its own.
            runnable = loaded.into_model().into_runnable()
        return lambda feeds: [tensor.to_numpy() for tensor in runnable.run(list(feeds.values()))]


def _cause(message: str) -> str:
    return message
