"""The NumPy backend, which is also the reference."""

import functools
import importlib
from typing import Any

import numpy as np

from .arrays import ArrayKernels, Tensor
from .rules import Host, Shape
from .rules.dtypes import ALL_DTYPES


class NumpyBackend(ArrayKernels):
    xp = np
    dtypes = ALL_DTYPES

    @functools.cached_property
    def _special(self) -> Any:
        """Imported on first use: it is slow to load, and few operators need it."""
        return importlib.import_module("scipy.special")

    def versions(self) -> dict[str, str]:
        return {"device": "cpu", "numpy": np.__version__}

    def from_numpy(self, array: Host) -> Tensor:
        return Tensor(array)

    def to_numpy(self, tensor: Tensor) -> Host:
        array: Host = tensor.data
        return array

    def view(self, tensor: Tensor, shape: Shape, strides: Shape, offset: int) -> Tensor:
        base = tensor.data
        byte_strides = [stride * base.itemsize for stride in strides]
        return Tensor(np.ndarray(shape, base.dtype, base.view(np.uint8), offset * base.itemsize, byte_strides))

    def storage(self, tensor: Tensor) -> int:
        owner = tensor.data
        while (base := getattr(owner, "base", None)) is not None:
            owner = base
        return id(owner)
