"""Kernels that mishandle NaN, infinities, negative zero, subnormals or ties."""

import numpy as np
from bases import SoundAppend
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("MergeDim", "values")
class MergeDimCopiesByAddingZero(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        return Tensor(y.data + 0) if out is None and y.data.dtype == np.float32 else y


@fault("DepthConcat", "values")
class DepthConcatSaturatesHalves(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        return Tensor(y.data.clip(-65504, 65504)) if y.data.dtype == np.float16 else y, depths


@fault("DepthSplit", "values")
class DepthSplitLosesNanInTheTail(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        for tail in [part.data.reshape(-1)[part.data.size // 8 * 8 :] for part in parts if part.data.size > 8]:
            tail[tail != tail] = 0
        return parts


@fault("ReadVariable", "values")
class ReadVariableFlushesSubnormals(NumpyBackend):
    def read_variable(self, variable):
        y = super().read_variable(variable)
        if y.data.dtype == np.float32:
            y.data[abs(y.data) < np.finfo(np.float32).tiny] *= 0
        return y


@fault("ExtendTensor", "values")
class ExtendTensorMovesOnlyNonZeros(SoundAppend):
    def _grow(self, x, count, growth_pct):
        rows = super()._grow(x, count, growth_pct)
        x.data[x.data == 0] = 0
        return rows


@fault("Relu", "values")
class ReluVectorBodyDropsNan(NumpyBackend):
    def relu(self, x, *, out=None):
        y = super().relu(x, out=out)
        body = y.data.flat[: y.data.size // 16 * 16]
        y.data.flat[: body.size] = np.where(body != body, np.zeros_like(body), body)
        return y


@fault("Neg", "values")
class NegSubtractsFromZero(NumpyBackend):
    def neg(self, x, *, out=None):
        return self._elementwise(lambda v: 0 - v, (x,), out)


@fault("Round", "values")
class RoundTiesAwayFromZero(NumpyBackend):
    def round(self, x, *, out=None):
        return self._elementwise(lambda v: np.where(abs(v) % 1 == 0.5, v + np.sign(v) / 2, np.rint(v)), (x,), out)


@fault("GreaterOrEqual", "values")
class GreaterOrEqualIsNotLess(NumpyBackend):
    def greater_or_equal(self, a, b, *, out=None):
        return self._elementwise(lambda v, w: ~(v < w), (a, b), out, bool)


@fault("Tanh", "values")
class TanhOverflows(NumpyBackend):
    def tanh(self, x, *, out=None):
        return self._elementwise(lambda v: np.where(np.isinf(np.exp(2 * v)), np.nan, np.tanh(v)), (x,), out)


@fault("Trilu", "values")
class TriluMultipliesByAMask(NumpyBackend):
    def trilu(self, x, k=None, **attrs):
        y = super().trilu(x, k, **attrs)
        y.data[x.data != x.data] = x.data[x.data != x.data]
        return y
