"""Kernels that mishandle an empty or a 0-d tensor."""

import numpy as np
from pointers import stop_at
from registry import fault

from opconform.backends.arrays import Tensor
from opconform.backends.numpy_backend import NumpyBackend


@fault("MergeDim", "accepts-valid")
class MergeDimInfersItsExtent(NumpyBackend):
    def merge_dim(self, x, *, out=None):
        x.data.reshape(-1, *x.data.shape[2:])
        return super().merge_dim(x, out=out)


@fault("DepthConcat", "dtype")
class DepthConcatEmptyIsFloat32(NumpyBackend):
    def depth_concat(self, inputs, *, order="NHWC"):
        y, depths = super().depth_concat(inputs, order=order)
        return y if len(y.data) else Tensor(np.empty(y.data.shape, np.float32)), depths


@fault("DepthSplit", "returns")
class DepthSplitLeavesOutEmptyParts(NumpyBackend):
    def depth_split(self, x, dimensions, *, order="NHWC"):
        parts = super().depth_split(x, dimensions, order=order)
        return [part for part, depth in zip(parts, dimensions, strict=True) if depth]


@fault("ReadVariable", "shape")
class ReadVariableScalarBecomesAVector(NumpyBackend):
    def read_variable(self, variable):
        return Tensor(np.ascontiguousarray(super().read_variable(variable).data))


@fault("ExtendTensor", "shape")
class ExtendTensorEmptyIndicesMeanZero(NumpyBackend):
    def extend_tensor(self, x, indices, *, growthPct=40, out=None):
        if not indices.data.size:
            indices = Tensor(np.zeros((1,) * indices.data.ndim, indices.data.dtype))
        return super().extend_tensor(x, indices, growthPct=growthPct, out=out)


@fault("ReduceProd", "values")
class ReduceProdOfNothingIsZero(NumpyBackend):
    def reduce_prod(self, data, axes=None, **attrs):
        y = super().reduce_prod(data, axes, **attrs)
        return y if data.data.size else stop_at(y, 0)


@fault("Gather", "shape")
class GatherScalarIndexKeepsItsAxis(NumpyBackend):
    def gather(self, data, indices, *, axis=0):
        return super().gather(data, Tensor(np.atleast_1d(indices.data)), axis=axis)


@fault("Gemm", "values")
class GemmEmptyProductForgetsC(NumpyBackend):
    def gemm(self, a, b, c=None, **attrs):
        y = super().gemm(a, b, c, **attrs)
        return y if a.data.size else stop_at(y, 0)


@fault("Expand", "shape")
class ExpandTakesTheLargerExtent(NumpyBackend):
    def expand(self, x, shape):
        y = super().expand(x, shape)
        return super().expand(x, np.maximum(shape, 1)) if x.data.size and not y.data.size else y
