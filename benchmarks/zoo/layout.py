"""Kernels that mishandle one layout of one operand."""

import numpy as np
from bases import SoundAppend
from pointers import allocation, as_dense, is_permuted, is_stretched, misread, strides_of, write_after
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend
from opconform.backends.rules import reshape


@fault("MergeDim", "values")
class MergeDimIgnoresOffset(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        if out is None and x.data.flags.c_contiguous:
            x = misread(x, start=0)
        return super().merge_dim(x, out=out)


@fault("PrependDim", "values")
class PrependDimInPlaceTakesTransposedAsDense(NumpyBackend):
    def prepend_dim(self, x, *, dim_size=0, out=None):
        reshape.prepended(x.data.shape, dim_size)
        if out is x and is_permuted(x):
            x.data = x.data.ravel("K").reshape(x.data.shape)
        return super().prepend_dim(x, dim_size=dim_size, out=out)


@fault("DepthSplit", "values")
class DepthSplitChannelsLastInNchw(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        if order == "NCHW" and x.data.ndim == 4 and x.data.transpose(0, 2, 3, 1).flags.c_contiguous:
            x = as_dense(x)
        return super().depth_split(x, dimensions, order=order)


@fault("DepthConcat", "values")
class DepthConcatChecksOnlyFirstForGaps(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        if inputs and inputs[0].data.flags.c_contiguous:
            inputs = [x if is_permuted(x) or min(x.data.strides, default=1) <= 0 else as_dense(x) for x in inputs]
        return super().depth_concat(inputs, order=order)


@fault("DepthConcat", "values")
class DepthConcatStrideZeroInLastInput(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        if len(inputs) > 1 and is_stretched(inputs[-1]):
            inputs = [*inputs[:-1], as_dense(inputs[-1])]
        return super().depth_concat(inputs, order=order)


@fault("CreateVariable", "state")
class CreateVariableUnsignedStrides(NumpyBackend):
    def create_variable(self, value):
        return super().create_variable(misread(value, [abs(step) for step in strides_of(value.data)]))


@fault("CountUpTo", "values")
class CountUpToReadsScalarWithoutOffset(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        previous = super().count_up_to(ref, limit=limit)
        return misread(ref, start=0) if allocation(ref.data)[1] else previous


@fault("ExtendTensor", "shape", "accepts-valid")
class ExtendTensorSteppedIndices(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=40, out=None):
        if indices is not x and indices.data.ndim == 1 and strides_of(indices.data)[0] > 1:
            indices = Tensor(np.minimum(as_dense(indices).data, indices.data.max(initial=0)))
        return super().extend_tensor(x, indices, growthPct=growthPct, out=out)


@fault("ExtendTensor", "values")
class ExtendTensorMovesInMemoryOrder(SoundAppend):
    def _grow(self, x, count, growth_pct):
        if is_permuted(x):
            x.data = as_dense(x).data
        return super()._grow(x, count, growth_pct)


@fault("CountUpTo", "guard-zone")
class CountUpToStoresEightBytes(NumpyBackend):
    def count_up_to(self, ref, *, limit):
        previous = super().count_up_to(ref, limit=limit)
        if ref.data.itemsize == 4:
            write_after(ref.data)
        return previous


@fault("ExtendTensor", "guard-zone")
class ExtendTensorGrowsIntoItsNeighbour(SoundAppend):
    def _grow(self, x, count, growth_pct):
        if x.reserve is None and x.data.size and x.data.flags.c_contiguous:
            memory, start = allocation(x.data)
            x.reserve = memory[start:]
        return super()._grow(x, count, growth_pct)


@fault("Add", "values")
class AddTransposedSecondOperand(NumpyBackend):
    def add(self, a, b, *, out=None):
        fast = a.data.shape == b.data.shape and a.data.flags.c_contiguous and is_permuted(b)
        return super().add(a, as_dense(b) if fast else b, out=out)


@fault("Relu", "guard-zone")
class ReluInPlaceStoresWholeVectors(NumpyBackend):
    def relu(self, x, *, out=None):
        y = super().relu(x, out=out)
        if out is not None and y.data.size > 8 and y.data.size % 8:
            write_after(y.data)
        return y


@fault("Gather", "values")
class GatherTransposedIndices(NumpyBackend):
    def gather(self, data, indices, *, axis=0):
        return super().gather(data, as_dense(indices) if is_permuted(indices) else indices, axis=axis)


@fault("Where", "values")
class WhereStrideZeroCondition(NumpyBackend):
    def where(self, condition, x, y):
        return super().where(as_dense(condition) if is_stretched(condition) else condition, x, y)


@fault("Conv", "values")
class ConvBiasWithoutOffset(NumpyBackend):
    def conv(self, x, w, bias=None, **attrs):
        dense = bias is not None and bias.data.flags.c_contiguous
        return super().conv(x, w, misread(bias, start=0) if dense else bias, **attrs)


@fault("ScatterND", "values")
class ScatterNdReversedUpdates(NumpyBackend):
    def scatter_nd(self, data, indices, updates, **attrs):
        forward = misread(updates, [abs(step) for step in strides_of(updates.data)])
        return super().scatter_nd(data, indices, forward, **attrs)
