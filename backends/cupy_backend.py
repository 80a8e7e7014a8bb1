"""The CuPy backend: the array kernels on an NVIDIA GPU."""

import functools
import importlib
from typing import Any

import cupy
import numpy as np

from .arrays import ArrayKernels, Tensor
from .names import BackendUnavailableError
from .rules import Host, Shape
from .rules.dtypes import USUAL_DTYPES


class CupyBackend(ArrayKernels):
    xp = cupy
    flushes_subnormals = ("float32", "bfloat16")
    """CuPy compiles its kernels to flush float32, in which it also computes bfloat16."""

    def __init__(self) -> None:
        super().__init__()
        has_bfloat16 = np.lib.NumpyVersion(np.__version__) >= "2.1.2"  # With an older one, CuPy leaves out its loops.
        self.dtypes = tuple(name for name in USUAL_DTYPES if has_bfloat16 or name != "bfloat16")
        try:
            cupy.empty(1)
        except RuntimeError as error:
            raise BackendUnavailableError(f"CuPy cannot use a GPU here: {error}") from error

    @functools.cached_property
    def _special(self) -> Any:
        """Imported on first use: it is slow to load, and few operators need it."""
        return importlib.import_module("cupyx.scipy.special")

    def versions(self) -> dict[str, str]:
        runtime = cupy.cuda.runtime
        return {
            "device": runtime.getDeviceProperties(runtime.getDevice())["name"].decode(),
            "cupy": cupy.__version__,
            "cuda": str(runtime.runtimeGetVersion()),
            "driver": str(runtime.driverGetVersion()),
        }

    def from_numpy(self, array: Host) -> Tensor:
        data = cupy.empty(array.shape, array.dtype)
        data.set(array)  # cupy.asarray turns a 0-d -0.0 into 0.0.
        return Tensor(data)

    def to_numpy(self, tensor: Tensor) -> Host:
        array: Host = tensor.data.get()
        return array

    def view(self, tensor: Tensor, shape: Shape, strides: Shape, offset: int) -> Tensor:
        base = tensor.data
        byte_strides = tuple(stride * base.itemsize for stride in strides)
        return Tensor(cupy.ndarray(tuple(shape), base.dtype, base.data + offset * base.itemsize, byte_strides))

    def storage(self, tensor: Tensor) -> int:
        return int(tensor.data.data.mem.ptr)
