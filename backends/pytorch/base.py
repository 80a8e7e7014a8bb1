"""The device, the conversions and the memory members of the torch backend."""

import threading

import ml_dtypes
import numpy as np
import torch
from torch import Tensor

from ..names import BackendUnavailableError
from ..rules import Host, Shape
from ..rules.opsets import Versioned

_BFLOAT16 = np.dtype(ml_dtypes.bfloat16)


def dtype_name(tensor: Tensor) -> str:
    return str(tensor.dtype).removeprefix("torch.")


class TorchBase(Versioned):
    def __init__(self, device: str = "cpu") -> None:
        try:
            self.device = torch.empty(1, device=device).device
        except (RuntimeError, AssertionError, ImportError) as error:
            reason = str(error).partition("\n")[0]
            raise BackendUnavailableError(f"torch cannot use the device {device!r} here: {reason}") from error
        if self.device.type == "cuda":
            # By default cuBLAS may add partial sums in 16 bits; the accuracy policy asks for float32.
            torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False
            torch.backends.cuda.matmul.allow_bf16_reduced_precision_reduction = False
        self._on_host = self.device.type == "cpu"
        self._lock = threading.Lock()
        """Held while a scalar or a variable is updated."""

    def versions(self) -> dict[str, str]:
        found = {"device": self.device.type, "torch": str(torch.__version__)}
        if self.device.type == "cuda":
            found |= {"device": torch.cuda.get_device_name(self.device), "cuda": str(torch.version.cuda)}
        return found

    def from_numpy(self, array: Host) -> Tensor:
        if array.dtype == _BFLOAT16:
            tensor = torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
        else:
            tensor = torch.from_numpy(array)
        return tensor if self._on_host else tensor.to(self.device)

    def to_numpy(self, tensor: Tensor) -> Host:
        if not self._on_host:
            tensor = tensor.cpu()
        array: Host = (
            tensor.view(torch.int16).numpy().view(_BFLOAT16) if tensor.dtype is torch.bfloat16 else tensor.numpy()
        )
        return array

    def view(self, tensor: Tensor, shape: Shape, strides: Shape, offset: int) -> Tensor:
        if min(strides, default=0) < 0:
            raise NotImplementedError("torch has no negative strides")
        return tensor.as_strided(shape, strides, offset)

    def storage(self, tensor: Tensor) -> int:
        return tensor.untyped_storage().data_ptr()
