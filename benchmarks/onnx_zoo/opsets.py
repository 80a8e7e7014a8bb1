"""Faults that show only at an opset other than the default."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("ReduceMean", "shape", "values")
class ReduceMeanReadsAxesOnlyAsAnInput(NumpyBackend):
    opset = 13

    def reduce_mean(self, data, axes=None, **attrs):
        return super().reduce_mean(data, axes if isinstance(axes, np.ndarray) else None, **attrs)


@fault("Split", "divisible")
class SplitLeavesAShortLastPart(NumpyBackend):
    opset = 13

    def split(self, x, split=None, **attrs):
        return NumpyBackend().split(x, split, **attrs)


@fault("Reshape", "accepts-valid", "shape")
class ReshapeKeepsAZero(NumpyBackend):
    opset = 13

    def reshape(self, data, shape):
        return super().reshape(data, shape, allowzero=1)


@fault("Range", "values")
class RangeAddsStepsIn16Bits(NumpyBackend):
    opset = 27

    def range(self, start, limit, delta, **attrs):
        y = super().range(start, limit, delta, **attrs).data
        if y.itemsize == 2 and y.size:
            y = np.add.accumulate(np.concatenate([y[:1], np.full(y.size - 1, delta)]), dtype=y.dtype)
        return Tensor(y)


@fault("BitShift", "values")
class BitShiftMasksItsCount(NumpyBackend):
    """As x86 does, in its 32-bit and 64-bit shifts."""

    opset = 28

    def bit_shift(self, x, y, **attrs):
        width = 8 * y.data.itemsize
        return super().bit_shift(x, Tensor(np.asarray(y.data & (width - 1))) if width >= 32 else y, **attrs)


@fault("Mod", "values")
class ModLeavesAZeroTheSignOfTheDividend(NumpyBackend):
    opset = 28

    def _floored_remainder(self, a, b):
        rest = np.fmod(a, b)
        return np.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest)


@fault("ScatterND", "values")
class ScatterMeanRoundsTowardsZero(NumpyBackend):
    opset = 29

    def scatter_nd(self, data, indices, updates, *, reduction="none"):
        y = super().scatter_nd(data, indices, updates, reduction=reduction)
        if reduction == "mean" and y.data.dtype.kind == "i":
            negated = Tensor(-data.data), indices, Tensor(np.asarray(-updates.data))
            y.data += (y.data < 0) & (y.data != -super().scatter_nd(*negated, reduction="mean").data)
        return y


@fault("Gemm", "values")
class GemmReadsCWithABetaOfZero(NumpyBackend):
    opset = 29

    def gemm(self, a, b, c=None, *, beta=1.0, **attrs):
        y = super().gemm(a, b, c, beta=beta, **attrs)
        return y if c is None or beta else Tensor(y.data + (c.data * 0).astype(y.data.dtype))
