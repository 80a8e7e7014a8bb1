"""Shortcuts and slips in elementary functions, activations, sums and scans."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.base import widen
from opconform.backends.numpy_backend import NumpyBackend


@fault("Acos", "values")
class AcosCancelsNearOne(NumpyBackend):
    """`1 - x * x` in place of `(1 - x) * (1 + x)`."""

    def acos(self, x, *, out=None):
        return self._elementwise(lambda v: np.arctan2(np.sqrt(1 - v * v), v), (x,), out)


@fault("Acosh", "values")
class AcoshSquaresLargeInputs(NumpyBackend):
    """Accurate near 1, but the square overflows."""

    def acosh(self, x, *, out=None):
        def formula(v):
            return np.where(v < 2, np.arccosh(v), np.log(v + np.sqrt(v * v - 1)))

        return self._elementwise(formula, (x,), out)


@fault("Shrink", "values")
class ShrinkKeepsTheLowerThreshold(NumpyBackend):
    def shrink(self, x, *, bias=0.0, lambd=0.5, out=None):
        edge = widen(x.data) == -lambd
        y = super().shrink(x, bias=bias, lambd=lambd, out=out)
        if y.data.dtype == np.float32 and lambd:
            y.data[edge] = bias - lambd
        return y


@fault("GeGLU", "values")
class GeGluAlwaysTanhInHalves(NumpyBackend):
    """The 16-bit kernel has only the estimate."""

    def ge_glu(self, a, b, *, approximate="none", out=None):
        estimates = approximate == "none" and a.data.dtype.itemsize == 2
        return super().ge_glu(a, b, approximate="tanh" if estimates else approximate, out=out)


@fault("Sum", "values")
class SumDropsAnInputPastABatch(NumpyBackend):
    """Inputs are added 32 at a time, and a last batch of one is lost."""

    def sum(self, inputs, *, out=None):
        if len(inputs) > 32 and len(inputs) % 32 == 1:
            inputs = [*inputs[:-1], Tensor(np.zeros_like(inputs[-1].data))]
        return super().sum(inputs, out=out)


@fault("CumProd", "values")
class CumProdLosesItsCarry(NumpyBackend):
    """Each block of 1,024 takes the product of the block before it, and not of all before it."""

    def cum_prod(self, x, axis, *, exclusive=0, reverse=0):
        y = super().cum_prod(x, axis, exclusive=exclusive, reverse=reverse)
        factors, products = x.data.swapaxes(0, int(axis)), y.data.swapaxes(0, int(axis))
        if not (exclusive or reverse):
            for start in range(2048, len(factors), 1024):
                products[start : start + 1024] = widen(factors[start - 1024 : start + 1024]).cumprod(0)[1024:]
        return y


@fault("LogCumSumExp", "values")
class LogCumSumExpShiftsByTheLastPeak(NumpyBackend):
    """One maximum for the whole axis, so that early sums underflow."""

    def log_cum_sum_exp(self, x, *, axis=0):
        y = super().log_cum_sum_exp(x, axis=axis)
        v = widen(x.data).astype(np.float64)
        if v.size and np.isfinite(v).all() and x.data.dtype == np.float32:
            peak = v.max(axis, keepdims=True)
            y.data[...] = peak + np.log(np.exp(v - peak).cumsum(axis))
        return y


@fault("Hardmax", "values")
class HardmaxMarksATieInEachBlock(NumpyBackend):
    """Rows of over 1,024 are split in two, and each half marks its own first maximum."""

    def hardmax(self, x, *, axis=-1):
        y = super().hardmax(x, axis=axis)
        values, marks = widen(x.data).swapaxes(0, axis), y.data.swapaxes(0, axis)
        if values.size and len(values) > 1024:
            half = len(values) // 2
            second = super().hardmax(Tensor(values[half:]), axis=0).data
            marks[half:] = np.where(values[half:] == values.max(0), second, marks[half:])
        return y
