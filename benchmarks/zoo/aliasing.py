"""Results that share memory which they must not share, and calls that write where they must not."""

import numpy as np
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.arrays.variables import Variable
from opconform.backends.numpy_backend import NumpyBackend


@fault("DepthConcat", "aliasing")
class DepthConcatReturnsItsOnlyInput(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        return Tensor(inputs[0].data) if len(inputs) == 1 else y, depths


@fault("DepthSplit", "aliasing")
class DepthSplitViewsAFullSlice(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        return [Tensor(x.data) if len(parts) > 1 and p.data.shape == x.data.shape else p for p in parts]


@fault("PrependDim", "aliasing")
class PrependDimOfOneIsAView(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return Tensor(x.data[None]) if out is None and dim_size == 1 else y


@fault("DepthConcat", "values")
class DepthConcatCopiesARepeatedHandleOnce(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        firsts = [Tensor(np.zeros_like(x.data)) if x in inputs[:n] else x for n, x in enumerate(inputs)]
        return super().depth_concat(firsts, order=order)


@fault("MergeDim", "no-copy")
class MergeDimInPlaceCopiesHighRanks(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        y = super().merge_dim(x, out=out)
        if y.data.ndim > 3:
            y.data = y.data.copy()
        return y


@fault("PrependDim", "in-place")
class PrependDimInPlaceReturnsANewHandle(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        y = super().prepend_dim(x, dim_size=dim_size, out=out)
        return Tensor(y.data) if dim_size == 1 else y


@fault("CountUpTo", "no-copy")
class CountUpToRebindsItsTensor(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        with self._lock:
            ref.data = ref.data.copy() if ref.data.dtype == np.int64 and ref.data.size == 1 else ref.data
        return super().count_up_to(ref, limit=limit)


@fault("ReadVariable", "earlier-results", "aliasing")
class ReadVariableScalarIsNoSnapshot(NumpyBackend):
    def read_variable(self, variable):
        return Tensor(variable.data) if variable.data.ndim == 0 else super().read_variable(variable)


@fault("CreateVariable", "earlier-results", "state", "inputs-unchanged")
class CreateVariableKeepsItsSource(NumpyBackend):
    def create_variable(self, value):
        return Variable(value.data) if value.data.flags.c_contiguous else super().create_variable(value)


@fault("CreateCounter", "state")
class CreateCounterSharesTheZero(NumpyBackend):
    def create_counter(self, *, init_count=0):
        counter = super().create_counter(init_count=init_count)
        return counter if init_count else vars(self).setdefault("_zero", counter)


@fault("ExtendTensor", "inputs-unchanged")
class ExtendTensorSortsItsIndices(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=40, out=None):
        y = super().extend_tensor(x, indices, growthPct=growthPct, out=out)
        if indices is not x and indices.data.ndim == 1 and indices.data.flags.c_contiguous:
            indices.data.sort()
        return y


@fault("Gather", "inputs-unchanged")
class GatherWrapsIndicesInPlace(NumpyBackend):
    def gather(self, data, indices, *, axis=0):
        y = super().gather(data, indices, axis=axis)
        if indices is not data and indices.data.dtype == np.int64:
            indices.data[indices.data < 0] += data.data.shape[axis]
        return y


@fault("Sub", "values")
class SubInPlaceWithItself(NumpyBackend):
    def sub(self, a, b, *, out=None):
        if out is a is b:
            return self.add(self.neg(b, out=a), b, out=a)
        return super().sub(a, b, out=out)


@fault("Tile", "aliasing")
class TileOnceIsAView(NumpyBackend):
    def tile(self, x, repeats):
        y = super().tile(x, repeats)
        return Tensor(x.data) if y.data.shape == x.data.shape else y


@fault("ReduceSum", "aliasing")
class ReduceSumNoopIsAView(NumpyBackend):
    def reduce_sum(self, data, axes=None, **attrs):
        if attrs.get("noop_with_empty_axes") and (axes is None or not axes.size):
            return Tensor(data.data)
        return super().reduce_sum(data, axes, **attrs)


@fault("AssignVariable", "earlier-results", "state", "inputs-unchanged")
class AssignVariableAdoptsANewShape(NumpyBackend):
    def assign_variable(self, variable, value):
        reshaped = variable.data.shape != value.data.shape
        super().assign_variable(variable, value)
        if reshaped and value.data.flags.c_contiguous:
            variable.data = value.data
