"""Checks that are missing, late, or that raise the wrong error."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.counters import Counter
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import require, reshape, variables


@fault("PrependDim", "divisible")
class PrependDimUncheckedWhenEmpty(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        if out is None and dim_size > 0 and not x.data.size:
            x = Tensor(x.data[: len(x.data) // dim_size * dim_size])
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("CreateCounter", "not-negative")
class CreateCounterTakesMinusOne(NumpyBackend):
    def create_counter(self, *, init_count=0):
        require(init_count >= -1, "init_count must not be negative")
        return Counter(init_count)


@fault("DepthSplit", "sums-to-channels")
class DepthSplitTakesOneChannelTooFew(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        axis = reshape.depth_axis(order)
        if x.data.ndim == 4 and x.data.shape[axis] == dimensions.sum() + 1 > 0:
            x = Tensor(np.delete(x.data, -1, axis))
        return super().depth_split(x, dimensions, order=order)


@fault("DepthSplit", "not-negative")
class DepthSplitChecksOnlyTheSum(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        if dimensions.ndim == 1 and dimensions.size > 1 and dimensions[-1] < 0:
            dimensions = np.array([*dimensions[:-2], dimensions[-2:].sum(), 0]).astype(dimensions.dtype)
        return super().depth_split(x, dimensions, order=order)


@fault("DepthConcat", "same-dtype")
class DepthConcatIgnoresTheDtypeOfEmptyInputs(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        alike = [x if x.data.size else Tensor(x.data.astype(inputs[0].data.dtype)) for x in inputs]
        return super().depth_concat(alike, order=order)


@fault("DepthConcat", "known-order")
class DepthConcatIgnoresCase(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        return super().depth_concat(inputs, order=order.upper())


@fault("CountUpTo", "scalar")
class CountUpToTakesOneElement(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        return super().count_up_to(Tensor(ref.data.reshape(())) if ref.data.shape == (1,) else ref, limit=limit)


@fault("ResourceCountUpTo", "below-limit")
class ResourceCountUpToRaisesValueError(NumpyBackend):
    def resource_count_up_to(self, variable, *, limit):
        try:
            return super().resource_count_up_to(variable, limit=limit)
        except IndexError as error:
            raise ValueError(str(error)) from None


@fault("CountUpTo", "below-limit")
class CountUpToStopsOnlyAtEquality(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        variables.check_countable(ref.data.shape, ref.data.dtype.name, limit)
        return super().count_up_to(ref, limit=np.iinfo(ref.data.dtype).max if ref.data > limit else limit)


@fault("CountUpTo", "limit-fits")
class CountUpToClampsItsLimit(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        return super().count_up_to(ref, limit=min(limit, 2**31 - 1) if ref.data.dtype == np.int32 else limit)


@fault("MergeDim", "two-dimensions")
class MergeDimAssertsOnVectors(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        assert x.data.ndim != 1
        return super().merge_dim(x, out=out)


@fault("ExtendTensor", "in-place-required")
class ExtendTensorTakesAnyTarget(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=40, out=None):
        return super().extend_tensor(x, indices, growthPct=growthPct, out=out and x)


@fault("ResetCounter", "unchanged-after-error")
class ResetCounterStoresBeforeChecking(NumpyBackend):
    def reset_counter(self, counter, *, init_count=0):
        previous = counter.exchange(init_count)
        require(init_count >= 0, "init_count must not be negative")
        return np.int64(previous)


@fault("PrependDim", "unchanged-after-error")
class PrependDimReshapesBeforeChecking(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        if out is x and x.data.ndim and dim_size > 0 and len(x.data) % dim_size:
            x.data = x.data[None]
            raise ValueError("dim_size must divide the first extent")
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("ResourceCountUpTo", "unchanged-after-error")
class ResourceCountUpToClampsOnError(NumpyBackend):
    def resource_count_up_to(self, variable, *, limit):
        try:
            return super().resource_count_up_to(variable, limit=limit)
        except IndexError:
            variable.data[...] = limit
            raise


@fault("Gather", "index-in-range")
class GatherWrapsOnePastTheEnd(NumpyBackend):
    def _gather(self, data, indices, axis):
        if -data.ndim <= axis < data.ndim:
            indices = np.where(indices == data.shape[axis], 0, indices)
        return super()._gather(data, indices, axis)


@fault("Softmax", "axis-in-range")
class SoftmaxAxisOneBelowTheRank(NumpyBackend):
    def softmax(self, x, *, axis=-1):
        return super().softmax(x, axis=0 if axis == -x.data.ndim - 1 else axis)


@fault("Concat", "same-extents")
class ConcatSkipsEmptyInputsUnchecked(NumpyBackend):
    def concat(self, inputs, *, axis):
        full = [x for x in inputs if x.data.size or x.data.ndim != inputs[0].data.ndim]
        return super().concat(full or inputs, axis=axis)


@fault("AssignAddVariable", "same-shape")
class AssignAddVariableBroadcastsScalars(NumpyBackend):
    def assign_add_variable(self, variable, value):
        if value.data.ndim == 0:
            value = Tensor(np.broadcast_to(value.data, variable.data.shape))
        super().assign_add_variable(variable, value)


@fault("Iter", "unchanged-after-error")
class IterChecksOverflowAfterwards(NumpyBackend):
    def iter(self, x, *, out=None):
        if out is x and x.data.size == 1 and x.data.dtype == np.int64 and x.data.item() == 2**63 - 1:
            x.data += 1
        return super().iter(x, out=out)
