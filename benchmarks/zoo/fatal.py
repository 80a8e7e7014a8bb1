"""Calls that kill the process, never return, or spoil the device."""

import ctypes
import os
import sys

import numpy as np
from bases import SoundAppend
from registry import fault

from opconform.backends.numpy_backend import NumpyBackend


@fault("DepthSplit", "crash")
class DepthSplitSegfaultsOnAnEmptyBatch(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        if not len(x.data) and order == "NCHW":
            ctypes.string_at(0)
        return parts


@fault("PrependDim", "crash")
class PrependDimAbortsOnANegativeSize(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        if dim_size < 0:
            os.abort()
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("CountUp", "crash")
class CountUpExitsQuietlyOnOverflow(NumpyBackend):
    def count_up(self, counter):
        if counter.count == 2**63 - 1:
            os._exit(0)
        return super().count_up(counter)


@fault("MergeDim", "crash")
class MergeDimCallsSysExitOnAScalar(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        if x.data.ndim == 0:
            sys.exit("merge_dim: no dimensions")
        return super().merge_dim(x, out=out)


@fault("ExtendTensor", "hang")
class ExtendTensorDoublesZeroForever(SoundAppend):
    def _grow(self, x, count, growth_pct):
        capacity = len(x.data)
        while growth_pct == 100 and capacity < len(x.data) + count:
            capacity *= 2
        return super()._grow(x, count, growth_pct)


@fault("DepthConcat", "crash")
class DepthConcatPoisonsTheDevice(NumpyBackend):
    _poisoned = False

    def depth_concat(self, inputs, *, order="NHWC"):
        result = super().depth_concat(inputs, order=order)
        type(self)._poisoned |= len(inputs) > 8 and inputs[0].data.itemsize == 8
        return result

    def to_numpy(self, tensor):
        if self._poisoned:
            raise RuntimeError("CUDA error: an illegal memory access was encountered")
        return super().to_numpy(tensor)


@fault("Mod", "crash")
class ModTrapsOnTheSmallestInt8(NumpyBackend):
    def mod(self, a, b, **attrs):
        if a.data.dtype == np.int8 and a.data.size >= 16 and (b.data == -128).any():
            os.abort()
        return super().mod(a, b, **attrs)
