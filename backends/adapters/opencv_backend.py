"""OpenCV's `dnn` module, with the engine of version 5."""

from typing import Any

import cv2
import numpy as np

from .onnx_backend import InferenceBackend, PreparedModel, converting
from .onnx_models import Feeds


class OpenCvBackend(InferenceBackend):
    dtypes = ("float32", "int32", "int64", "int8", "uint8", "bool")
    """Those that most of its layers compute in."""
    flushes_subnormals = ("float32",)
    threadsafe = False

    def versions(self) -> dict[str, str]:
        return super().versions() | {"opencv": cv2.__version__}

    @classmethod
    def _open(cls, model: Any, device: str) -> PreparedModel:
        with converting(cv2.error, _cause):
            net = cv2.dnn.readNetFromONNX(np.frombuffer(model.SerializeToString(), np.uint8), cv2.dnn.ENGINE_OPENCV)
        outputs = [value.name for value in model.graph.output]

        def run(feeds: Feeds) -> list[Any]:
            with converting(cv2.error, _cause):  # It sets up its layers in the first run.
                for name, array in feeds.items():
                    net.setInput(cv2.Mat(array, wrap_channels=False), name)
                return list(net.forward(outputs))

        return run


def _cause(message: str) -> str:
    """Without the version and the place in the source."""
    return " ".join(message.partition("error: ")[2].replace("\n>", " ").split()) or message
