"""Kernels that count on new memory being zero."""

import numpy as np
from bases import SoundAppend
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import reshape


@fault("ExtendTensor", "values")
class ExtendTensorLeavesSpareCapacityDirty(SoundAppend):
    def _grow(self, x, count, growth_pct):
        reserve, rows = x.reserve, super()._grow(x, count, growth_pct)
        return rows[:0] if x.reserve is reserve else rows


@fault("ExtendTensor", "values")
class ExtendTensorZeroesElementsNotRows(SoundAppend):
    def _grow(self, x, count, growth_pct):
        return super()._grow(x, count, growth_pct).reshape(-1)[:count]


@fault("ExtendTensor", "values")
class ExtendTensorZeroesFourBytesOfEight(SoundAppend):
    def _grow(self, x, count, growth_pct):
        rows = super()._grow(x, count, growth_pct).reshape(-1)
        return rows.view(np.uint8)[: 4 * rows.size]


@fault("DepthConcat", "values")
class DepthConcatSkipsInputsOfZeros(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        axis = reshape.depth_axis(order)
        depths = reshape.joined_depths([x.data.shape for x in inputs], [x.data.dtype for x in inputs], axis)
        shape = inputs[0].data.shape
        y = np.empty((*shape[:axis], sum(depths), *shape[axis + 1 :]), inputs[0].data.dtype)
        for x, part in zip(inputs, np.split(y, np.cumsum(depths)[:-1], axis), strict=True):
            if any(x.data.tobytes()):
                part[...] = x.data
        return Tensor(y), np.array(depths, np.int32)


@fault("MatMul", "values")
class MatMulEmptySumIsUnwritten(NumpyBackend):
    def mat_mul(self, a, b):
        if a.data.ndim == b.data.ndim == 2 and a.data.shape[1] == len(b.data) == 0:
            return Tensor(np.empty((len(a.data), b.data.shape[1]), a.data.dtype))
        return super().mat_mul(a, b)


@fault("CumSum", "values")
class CumSumExclusiveLeavesTheFirstUnwritten(NumpyBackend):
    def cum_sum(self, x, axis, *, exclusive=0, reverse=0):
        unwritten = np.empty(x.data.shape, x.data.dtype)
        y = super().cum_sum(x, axis, exclusive=exclusive, reverse=reverse)
        if exclusive and not reverse:
            y.data.swapaxes(0, int(axis))[:1] = unwritten.swapaxes(0, int(axis))[:1]
        return y


@fault("Trilu", "values")
class TriluWritesOnlyItsTriangle(NumpyBackend):
    def trilu(self, x, k=None, **attrs):
        y = np.empty(x.data.shape, x.data.dtype)
        np.copyto(y, x.data, where=super().trilu(Tensor(np.ones(y.shape, bool)), k, **attrs).data)
        return Tensor(y)
