"""tract, Sonos's inference engine."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any, ClassVar

import tract
from numpy.typing import NDArray

from ..rules.dtypes import USUAL_DTYPES
from .onnx_backend import InferenceBackend, PreparedModel, converting

os.environ.setdefault("RUST_LIB_BACKTRACE", "0")  # Otherwise each of its errors may take a backtrace, which is slow.
_NO_KERNEL = re.compile("does not support|is not a number|eval in-place not defined|Unsupported type")
"""How a dtype that a kernel lacks is worded. It shows only when the model runs."""


class TractBackend(InferenceBackend):
    dtypes = tuple(name for name in USUAL_DTYPES if name != "bfloat16")
    errors: ClassVar[dict[type[Exception], type[Exception]]] = {tract.TractError: ValueError}

    def versions(self) -> dict[str, str]:
        return super().versions() | {"tract": tract.version()}

    def _means_unsupported(self, error: Exception) -> bool:
        return bool(_NO_KERNEL.search(str(error)))

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        with tempfile.TemporaryDirectory() as folder, converting(tract.TractError, _cause):
            path = Path(folder, "model.onnx")
            path.write_bytes(model.SerializeToString())
            loaded = tract.onnx().load(path)
            for place in range(loaded.output_count()):
                loaded.set_output_fact(place, None)  # It would take the names of the extents for unknowns of its own.
            runnable = loaded.into_model().into_runnable()
        return lambda feeds: [_to_array(tensor) for tensor in runnable.run(list(feeds.values()))]


def _to_array(tensor: Any) -> NDArray[Any]:
    """It holds some int64 results as extents, a type that its interface cannot return."""
    try:
        array: NDArray[Any] = tensor.to_numpy()
    except tract.TractError as error:
        if "TDim" not in str(error):
            raise
        array = tensor.convert_to(tract.DatumType.I64).to_numpy()
    return array


def _cause(message: str) -> str:
    """Its chain of causes in one line, the root first."""
    lines = (re.sub(r"^\d+: ", "", line.strip()) for line in message.partition("Stack backtrace")[0].splitlines())
    return "; ".join(reversed([line for line in lines if line not in ("", "Caused by:")]))
