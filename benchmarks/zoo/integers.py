"""Integers that pass through floats or narrower integers, or that fail to wrap."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import variables


@fault("RetrieveCount", "values")
class RetrieveCountThroughFloat64(NumpyBackend):
    def retrieve_count(self, counter):
        return np.int64(min(int(float(counter.count)), 2**63 - 1))


@fault("ResetCounter", "values")
class ResetCounterReturnsInt32(NumpyBackend):
    def reset_counter(self, counter, *, init_count=0):
        return super().reset_counter(counter, init_count=init_count).astype(np.int32).astype(np.int64)


@fault("CountUp", "state", "values")
class CountUpSaturates(NumpyBackend):
    def count_up(self, counter):
        with counter._lock:
            previous = counter.count
            counter.count = min(previous + 1, 2**63 - 1)
        return np.int64(previous)


@fault("CountDown", "state")
class CountDownStopsAtZero(NumpyBackend):
    def count_down(self, counter):
        with counter._lock:
            done = counter.count <= 0
            counter.count -= not done
        return np.bool_(done)


@fault("CheckCounterDone", "values")
class CheckCounterDoneTestsTheLowWordForZero(NumpyBackend):
    def check_counter_done(self, counter):
        count = counter.count
        return np.bool_(count < 0 or count % 2**32 == 0)


@fault("CountUpTo", "accepts-valid")
class CountUpToComparesInFloat64(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        variables.check_countable(ref.data.shape, ref.data.dtype.name, limit)
        variables.check_below(float(ref.data), float(limit))
        return super().count_up_to(ref, limit=limit)


@fault("DepthSplit", "sums-to-channels")
class DepthSplitSumsInInt32(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        if dimensions.dtype == np.int32 and dimensions.ndim == 1 and dimensions.sum() >= 2**32:
            dimensions = np.array([dimensions.sum(dtype=np.int32)])
        return super().depth_split(x, dimensions, order=order)


@fault("PrependDim", "values")
class PrependDimCopiesUint32ThroughFloat32(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return self._tensor(y.data.astype(np.float32), np.uint32) if out is None and y.data.dtype == np.uint32 else y


@fault("Equal", "values")
class EqualInt64ThroughFloat64(NumpyBackend):
    def equal(self, a, b, *, out=None):
        if a.data.dtype == np.int64 and out is None:
            a, b = Tensor(a.data.astype(np.float64)), Tensor(b.data.astype(np.float64))
        return super().equal(a, b, out=out)


@fault("Div", "values")
class DivFloorsInt8(NumpyBackend):
    def div(self, a, b, *, out=None):
        if a.data.dtype == np.int8:
            return self._elementwise(np.floor_divide, (a, b), out)
        return super().div(a, b, out=out)


@fault("ReduceMax", "values")
class ReduceMaxUint64IsSigned(NumpyBackend):
    def reduce_max(self, data, axes=None, **attrs):
        if data.data.dtype == np.uint64 and data.data.size:
            return Tensor(super().reduce_max(Tensor(data.data.view(np.int64)), axes, **attrs).data.view(np.uint64))
        return super().reduce_max(data, axes, **attrs)


@fault("MatMul", "values")
class MatMulInt64ThroughFloat64(NumpyBackend):
    def mat_mul(self, a, b):
        if a.data.dtype == np.int64:
            return self._tensor(super().mat_mul(Tensor(a.data.astype(np.float64)), b).data, np.int64)
        return super().mat_mul(a, b)
