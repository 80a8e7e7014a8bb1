"""Adapters that break the backend protocol."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("MergeDim", "missing")
class MergeDimIsMissing(NumpyBackend):
    merge_dim = None


@fault("MergeDim", "round-trip")
class FromNumpyNarrowsInt64(NumpyBackend):
    def from_numpy(self, array):
        return Tensor(array.astype(np.int32).astype(np.int64) if array.dtype == np.int64 else array)


@fault("CreateCounter", "signature")
class CreateCounterMisnamesItsAttribute(NumpyBackend):
    def create_counter(self, *, initial=0):
        return super().create_counter(init_count=initial)


@fault("MergeDim", "unsupported")
class MergeDimDeclinesBool(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        if x.data.dtype == bool:
            raise NotImplementedError("no kernel for bool")
        return super().merge_dim(x, out=out)


@fault("RetrieveCount", "returns")
class RetrieveCountReturnsAPythonInt(NumpyBackend):
    def retrieve_count(self, counter):
        return counter.count
