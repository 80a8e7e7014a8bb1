"""Growth that keeps the right values, but costs quadratic time."""

import math

import numpy as np
from bases import SoundAppend
from registry import fault

from opconform.backends.numpy_backend import NumpyBackend


@fault("ExtendTensor", "amortised")
class ExtendTensorFitsExactly(SoundAppend):
    def _grow(self, x, count, growth_pct):
        return super()._grow(x, count, 0)


@fault("ExtendTensor", "amortised")
class ExtendTensorGrowsIn64RowChunks(SoundAppend):
    def _grow(self, x, count, growth_pct):
        _reserve_chunks(x, count, 64)
        return super()._grow(x, count, growth_pct)


@fault("ExtendTensor", "amortised")
class ExtendTensorDividesItsPercentageFirst(SoundAppend):
    def _grow(self, x, count, growth_pct):
        return super()._grow(x, count, growth_pct // 100 * 100)


@fault("ExtendTensor", "amortised")
class ExtendTensorFitsMatricesExactly(SoundAppend):
    def _grow(self, x, count, growth_pct):
        return super()._grow(x, count, growth_pct if x.data.ndim == 1 else 0)


@fault("Append", "amortised")
class AppendGrowsIn256RowChunks(NumpyBackend):
    def _grow(self, x, count, growth_pct):
        _reserve_chunks(x, count, 256)
        return super()._grow(x, count, growth_pct)


def _reserve_chunks(x, count, chunk):
    """Make room for `count` more rows, in whole chunks of rows."""
    old = x.data
    rows, width = len(old) + count, math.prod(old.shape[1:])
    if x.reserve is None or x.reserve.size < rows * width:
        x.reserve = np.empty(-(-rows // chunk) * chunk * width, old.dtype)
        x.reserve[: old.size] = old.ravel()
