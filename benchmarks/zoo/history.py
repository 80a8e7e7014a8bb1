"""Calls that depend on earlier calls."""

import numpy as np
from pointers import stop_at
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import reshape

_PLANS = {}


@fault("PrependDim", "shape")
class PrependDimPlanKeyedByShapeAlone(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        reshape.prepended(x.data.shape, dim_size)
        planned = vars(self).setdefault("_plans", {}).setdefault(x.data.shape, dim_size)
        return super().prepend_dim(x, dim_size=planned, out=out)


@fault("DepthSplit", "shape")
class DepthSplitGlobalPlanOmitsTheDepths(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        reshape.split_depths(x.data.shape, dimensions, reshape.depth_axis(order))
        planned = _PLANS.setdefault((x.data.shape, x.data.dtype, order, len(dimensions)), dimensions.copy())
        return super().depth_split(x, planned, order=order)


@fault("MergeDim", "values")
class MergeDimReplaysItsLastCall(NumpyBackend):
    _last = None, None

    def merge_dim(self, x, *, out=None):
        if out is not None:
            return super().merge_dim(x, out=out)
        if self._last[0] != (key := (x.data.shape, x.data.dtype)):
            self._last = key, super().merge_dim(x).data
        return Tensor(self._last[1].copy())


@fault("MergeDim", "aliasing", "earlier-results")
class MergeDimReusesItsOutputBuffer(NumpyBackend):
    _buffer = np.empty(0)

    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        if out is None and (y.data.shape, y.data.dtype) == (self._buffer.shape, self._buffer.dtype):
            self._buffer[...], y.data = y.data, self._buffer
        elif out is None:
            self._buffer = y.data
        return y


@fault("DepthConcat", "earlier-results")
class DepthConcatReusesItsHostCounts(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        counts = vars(self).setdefault("_counts", {}).setdefault(len(depths), depths)
        counts[...] = depths
        return y, counts


@fault("CheckCounterDone", "values")
class CheckCounterDoneStaysDone(NumpyBackend):
    def check_counter_done(self, counter):
        counter.done = getattr(counter, "done", False) or counter.count <= 0
        return np.bool_(counter.done)


@fault("RetrieveCount", "values")
class RetrieveCountReadsTheNewestCounter(NumpyBackend):
    def create_counter(self, *, init_count=0):
        self._newest = super().create_counter(init_count=init_count)
        return self._newest

    def retrieve_count(self, counter):
        return super().retrieve_count(self._newest)


@fault("ReadVariable", "values", "shape")
class ReadVariableCachesItsFirstRead(NumpyBackend):
    def read_variable(self, variable):
        return Tensor(vars(variable).setdefault("cached", variable.data.copy()).copy())


@fault("DepthConcat", "values")
class DepthConcatSmallAfterLarge(NumpyBackend):
    _widest = 0

    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        widest, self._widest = self._widest, y.data.size
        return stop_at(y, y.data.size // 4 * 4) if widest > 1024 > y.data.size else y, depths


@fault("Conv", "values")
class ConvKeepsItsPackedWeights(NumpyBackend):
    _packed = np.empty(0)

    def conv(self, x, w, bias=None, **attrs):
        if (w.data.shape, w.data.dtype) != (self._packed.shape, self._packed.dtype):
            self._packed = w.data.copy()
        return super().conv(x, Tensor(self._packed), bias, **attrs)


@fault("LeakyRelu", "values")
class LeakyReluCompilesAlphaIn(NumpyBackend):
    def leaky_relu(self, x, *, out=None, **attrs):
        return super().leaky_relu(x, out=out, **_PLANS.setdefault((x.data.shape, x.data.dtype), attrs))
