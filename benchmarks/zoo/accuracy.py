"""Floating-point shortcuts that a loose tolerance lets through."""

import math

import numpy as np
from pointers import stop_at
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import widen
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules.dtypes import USUAL_DTYPES


def _tf32(x):
    """Rounded to ten fraction bits."""
    rounded = ((x.data.view(np.uint32) + np.uint32(0x1000)) & np.uint32(0xFFFFE000)).view(np.float32)
    return Tensor(np.where(np.isfinite(rounded) & np.isfinite(x.data), rounded, x.data))


@fault("MatMul", "values")
class MatMulTf32InLongSums(NumpyBackend):
    def mat_mul(self, a, b):
        if a.data.dtype == np.float32 and a.data.ndim and a.data.shape[-1] > 1024:
            a, b = _tf32(a), _tf32(b)
        return super().mat_mul(a, b)


@fault("Conv", "values")
class ConvTf32WithManyChannels(NumpyBackend):
    def conv(self, x, w, bias=None, **attrs):
        if x.data.dtype == np.float32 and w.data.ndim > 2 and w.data.shape[1] >= 32:
            x, w = _tf32(x), _tf32(w)
        return super().conv(x, w, bias, **attrs)


@fault("ReduceSum", "values")
class ReduceSumFloat16Accumulator(NumpyBackend):
    def reduce_sum(self, data, axes=None, **attrs):
        y = super().reduce_sum(data, axes, **attrs)
        if data.data.dtype == np.float16 and y.data.size == 1 and data.data.size > 256:
            y.data[...] = data.data.cumsum(dtype=np.float16)[-1]
        return y


@fault("MatMul", "values")
class MatMulFloat16SplitKAccumulator(NumpyBackend):
    def mat_mul(self, a, b):
        y = super().mat_mul(a, b)
        if y.data.dtype == np.float16 and b.data.ndim > 1 and (length := a.data.shape[-1]) > 64:
            y.data[...] = 0
            for k in range(0, length, 64):
                y.data += super().mat_mul(Tensor(a.data[..., k : k + 64]), Tensor(b.data[..., k : k + 64, :])).data
        return y


@fault("ReduceSum", "values")
class ReduceSumDropsTheLastOf65537(NumpyBackend):
    def reduce_sum(self, data, axes=None, **attrs):
        y = super().reduce_sum(data, axes, **attrs)
        if data.data.dtype == np.float32 and data.data.size > 65536 * y.data.size:
            data = Tensor(data.data.copy())
            return super().reduce_sum(stop_at(data, data.data.size - 1), axes, **attrs)
        return y


@fault("Softmax", "values")
class SoftmaxWithoutItsMaximum(NumpyBackend):
    def softmax(self, x, *, axis=-1):
        y = super().softmax(x, axis=axis)
        powers = np.exp(widen(x.data))
        return self._tensor(powers / powers.sum(axis, keepdims=True), y.data.dtype)


@fault("LayerNormalization", "values")
class LayerNormalizationOnePassVariance(NumpyBackend):
    def _standardise(self, x, axis, epsilon):
        rows = self._slices_as_rows(x, axis)
        mean, square = (power.sum(1, keepdims=True) / rows.shape[1] for power in (rows, rows * rows))
        deviation = np.sqrt(np.maximum(square - mean * mean, 0) + epsilon)
        return ((rows - mean) / deviation).reshape(x.shape), mean, deviation


@fault("Exp", "values")
class ExpFloat64InFloat32(NumpyBackend):
    def exp(self, x, *, out=None):
        return self._elementwise(lambda v: np.where(abs(v) < 80, np.exp(v.astype(np.float32)), np.exp(v)), (x,), out)


@fault("Sin", "values")
class SinNaiveRangeReduction(NumpyBackend):
    def sin(self, x, *, out=None):
        return self._elementwise(lambda v: np.sin(np.where(abs(v) > 1e5, np.fmod(v, 2 * math.pi), v)), (x,), out)


@fault("Cast", "values")
class CastTruncatesToBfloat16(NumpyBackend):
    def cast(self, x, *, to, **attrs):
        if to == 16 and x.data.dtype == np.float32:
            x = self._tensor((x.data.view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32))
        return super().cast(x, to=to, **attrs)


@fault("QuantizeLinear", "values")
class QuantizeLinearAddsItsZeroPointBeforeRounding(NumpyBackend):
    dtypes = USUAL_DTYPES

    def quantize_linear(self, x, y_scale, y_zero_point=None, **attrs):
        y = super().quantize_linear(x, y_scale, y_zero_point, **attrs)
        if y_zero_point is not None and y_scale.data.ndim == 0 and x.data.dtype == y_scale.data.dtype == np.float32:
            bounds = np.iinfo(y.data.dtype)
            y.data[...] = np.rint(x.data / y_scale.data + y_zero_point.data.item()).clip(bounds.min, bounds.max)
        return y
