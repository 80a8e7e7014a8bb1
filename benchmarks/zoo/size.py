"""Kernels that go wrong past a threshold, or in the tail of a vector loop."""

import math

import numpy as np
from bases import SoundAppend
from pointers import stop_at
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import BFLOAT16
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import require


@fault("MergeDim", "values")
class MergeDimHalfTailPast1024(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        return stop_at(y, y.data.size // 8 * 8) if out is None and y.data.size > 1024 and y.data.itemsize == 2 else y


@fault("PrependDim", "values")
class PrependDimBfloat16Past256(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return stop_at(y, 256) if out is None and y.data.dtype == BFLOAT16 else y


@fault("PrependDim", "values")
class PrependDimStopsAtAMillion(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return stop_at(y, 999_936) if out is None else y


@fault("MergeDim", "shape")
class MergeDimDropsASeventhUnitAxis(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        return Tensor(y.data[..., 0]) if out is None and x.data.shape[6:] == (1,) else y


@fault("PrependDim", "accepts-valid")
class PrependDimHoldsSevenAxes(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        require(x.data.ndim < 7, "too many dimensions")
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("DepthConcat", "values")
class DepthConcatSkipsThe33rdInput(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        batched = [Tensor(np.zeros_like(x.data)) if n == 32 else x for n, x in enumerate(inputs)]
        return super().depth_concat(batched, order=order)


@fault("DepthSplit", "values")
class DepthSplitFills128Parts(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        return parts[:128] + [stop_at(part, 0) for part in parts[128:]]


@fault("DepthSplit", "values")
class DepthSplitGridOf65535Rows(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        for part in parts:
            part.data[65535:] = 0
        return parts


@fault("DepthConcat", "values")
class DepthConcatChannelTailPast64(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        if order == "NHWC" and depths[-1] > 64:
            y.data[..., y.data.shape[3] - depths[-1] % 4 :] = 0
        return y, depths


@fault("ExtendTensor", "shape")
class ExtendTensorScans1024Indices(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=40, out=None):
        head = Tensor(indices.data[:1024]) if indices.data.ndim == 1 else indices
        return super().extend_tensor(x, head, growthPct=growthPct, out=out)


@fault("ExtendTensor", "values")
class ExtendTensorMoves65536Elements(SoundAppend):
    def _grow(self, x, count, growth_pct):
        rows = super()._grow(x, count, growth_pct)
        stop_at(x, 65536)
        return rows


@fault("ReadVariable", "values")
class ReadVariableByteTailPast32(NumpyBackend):
    def read_variable(self, variable):
        y = super().read_variable(variable)
        return stop_at(y, y.data.size // 16 * 16) if y.data.itemsize == 1 and y.data.size > 32 else y


@fault("Mul", "values")
class MulInt16TailPast64(NumpyBackend):
    def mul(self, a, b, *, out=None):
        y = super().mul(a, b, out=out)
        return stop_at(y, y.data.size // 32 * 32) if y.data.dtype == np.int16 and y.data.size > 64 else y


@fault("Max", "values")
class MaxTakesEightInputs(NumpyBackend):
    def max(self, inputs, *, out=None):
        alike = len({x.data.shape for x in inputs}) == 1
        return super().max(inputs[:8] if alike else inputs, out=out)


@fault("ArgMax", "values")
class ArgMaxIndexIn16Bits(NumpyBackend):
    def arg_max(self, data, **attrs):
        return self._tensor(super().arg_max(data, **attrs).data % 65536)


@fault("CumSum", "values")
class CumSumLosesTheCarryAt1024(NumpyBackend):
    def cum_sum(self, x, axis, **attrs):
        y = super().cum_sum(x, axis, **attrs)
        sums = y.data.swapaxes(0, int(axis))
        if len(sums) > 1024 and not any(attrs.values()):
            sums[1024:] -= sums[1023]
        return y


@fault("Transpose", "values")
class TransposeTilesDropTheEdge(NumpyBackend):
    def transpose(self, data, **attrs):
        y = Tensor(super().transpose(data, **attrs).data.copy())
        if y.data.ndim >= 2 and min(y.data.shape[-2:]) > 32:
            y.data[..., y.data.shape[-1] // 32 * 32 :] = 0
        return y


@fault("MatMul", "values")
class MatMulBatchOf256(NumpyBackend):
    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        return stop_at(y, 256 * math.prod(y.data.shape[-2:])) if y.data.ndim > 2 else y


@fault("TopK", "values")
class TopKUnstablePast16(NumpyBackend):
    def top_k(self, x, k, *, axis=-1, **attrs):
        values, places = super().top_k(x, k, axis=axis, **attrs)
        if (extent := x.data.shape[axis]) > 16:
            places.data = extent - 1 - super().top_k(Tensor(np.flip(x.data, axis)), k, axis=axis, **attrs)[1].data
        return values, places
