"""The device, the conversions and the memory members of the torch backend."""

import threading

import numpy as np
import torch
from torch import Tensor

from ..names import BackendUnavailableError
from ..rules import Host, Shape
from ..rules.dtypes import E8M0, FLOAT8, USUAL_DTYPES
from ..rules.opsets import Versioned

_DTYPES: dict[str, torch.dtype] = {name: getattr(torch, name) for name in (*USUAL_DTYPES, *FLOAT8, E8M0)}
_FROM_ML_DTYPES = {np.dtype(name): _DTYPES[name] for name in ("bfloat16", *FLOAT8, E8M0)}
"""torch does not know NumPy's names for these, so they cross as integers."""
_TO_ML_DTYPES = {theirs: ours for ours, theirs in _FROM_ML_DTYPES.items()}


def torch_dtype(name: str) -> torch.dtype:
    if name not in _DTYPES:
        raise NotImplementedError(f"torch has no {name}")
    return _DTYPES[name]


def dtype_name(tensor: Tensor) -> str:
    return str(tensor.dtype).removeprefix("torch.")


class TorchBase(Versioned):
    dtypes: tuple[str, ...] = tuple(_DTYPES)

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
        if self.device.type == "mps":
            # Metal has no float64 and no 8-bit floats. torch raises TypeError where a kernel would compute in one.
            self.dtypes = tuple(name for name in USUAL_DTYPES if name != "float64")
            self.errors = {TypeError: NotImplementedError}
        self._on_host = self.device.type == "cpu"
        self._lock = threading.Lock()
        """Held while a scalar or a variable is updated."""

    def versions(self) -> dict[str, str]:
        found = {"device": self.device.type, "torch": str(torch.__version__)}
        if self.device.type == "cuda":
            found |= {"device": torch.cuda.get_device_name(self.device), "cuda": str(torch.version.cuda)}
        return found

    def from_numpy(self, array: Host) -> Tensor:
        if dtype := _FROM_ML_DTYPES.get(array.dtype):
            tensor = torch.from_numpy(array.view(f"i{array.itemsize}")).view(dtype)
        else:
            tensor = torch.from_numpy(array)
        return tensor if self._on_host else tensor.to(self.device)

    def to_numpy(self, tensor: Tensor) -> Host:
        if not self._on_host:
            tensor = tensor.cpu()
        if (dtype := _TO_ML_DTYPES.get(tensor.dtype)) is None:
            return tensor.numpy()
        return tensor.view(torch.int16 if dtype.itemsize == 2 else torch.int8).numpy().view(dtype)

    def view(self, tensor: Tensor, shape: Shape, strides: Shape, offset: int) -> Tensor:
        if min(strides, default=0) < 0:
            raise NotImplementedError("torch has no negative strides")
        return tensor.as_strided(shape, strides, offset)

    def storage(self, tensor: Tensor) -> int:
        return tensor.untyped_storage().data_ptr()
